import { syncIndex } from '@lorepool/code';

/** Runs `index` in this process, as that person. */
export const indexAs = (person, pool, folder, options = {}) =>
  syncIndex(person.call, folder, { pool, ...options }, () => undefined);

/** Each result as its path and symbol. */
export async function searchAs(person, pool, query, more = {}) {
  const { results } = await person.call('code_search', { pool, query, ...more });
  return results.map(({ path, symbol }) => [path, symbol].filter(Boolean).join(' '));
}

export const BILLING = `/** Takes the money from the customer's card. */
export function chargeInvoice(invoice) {
  return gateway.capture(invoice.total);
}

export function refundPayment(payment) {
  return gateway.reverse(payment.id);
}
`;
