import { DEFAULT_RATES } from '@lorepool/contract';

export type Rates = Record<keyof typeof DEFAULT_RATES, number>;

export interface RateSettings extends Partial<Rates> {
  /** Left out for the embedded database, which has one connection. */
  databaseUrl?: string;
}

export function ratesOf(settings: RateSettings): Rates {
  const names = Object.keys(DEFAULT_RATES) as (keyof Rates)[];
  return Object.fromEntries(names.map((name) => [name, settings[name] ?? DEFAULT_RATES[name]])) as Rates;
}
