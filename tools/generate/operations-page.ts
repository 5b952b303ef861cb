import { contract, OPERATION_NAMES, toJsonSchema, type OperationName } from '@lorepool/contract';
import { code, GENERATED, page, prose, sentence, table } from './markdown';
import { formsOf, valuesOf, type Schema } from './schema';

export function operationsPage(): string {
  const index = OPERATION_NAMES.map((name) => [
    `[${code(name)}](#${name})`,
    contract[name].tool ? 'yes' : '',
    prose(contract[name].summary),
  ]);
  return page([
    '# Operations',
    GENERATED,
    '[Operations](../operations.md) has what they share: how to call one, changes, conflicts and errors. ' +
      'A field with `?` may be left out. Of a reply, this page lists the outer fields, and `GET /openapi.json` has them all.',
    table(['Operation', 'MCP', 'Does'], index),
    ...OPERATION_NAMES.flatMap(section),
  ]);
}

function section(name: OperationName): string[] {
  const { summary, description, input } = contract[name];
  return [
    `## ${name}`,
    `${sentence(summary)} ${prose(description)}`,
    table(['Input', 'Type', 'Meaning'], inputRows(toJsonSchema(input), '')) || 'It takes no input.',
    `Returns ${replyOf(name)}.`,
  ];
}

function replyOf(name: OperationName): string {
  const { output } = contract[name];
  if (name !== 'remember' && output === contract.remember.output)
    return '[a change](../operations.md#a-change)';
  const fields = fieldsOf(toJsonSchema(output)).map(([field, { description }]) =>
    description === undefined || field.startsWith('notices')
      ? code(field)
      : `${code(field)} (${prose(description).replace(/\.$/, '')})`,
  );
  return fields.join(', ') || 'an empty object';
}

function fieldsOf({ properties = {}, required = [] }: Schema): [string, Schema][] {
  return Object.entries(properties).map(([name, field]) => [
    required.includes(name) ? name : `${name}?`,
    field,
  ]);
}

function inputRows(schema: Schema, prefix: string): string[][] {
  return fieldsOf(schema).flatMap(([name, field]) => {
    const fallback = 'default' in field ? `Default ${code(JSON.stringify(field.default))}.` : '';
    const row = [code(prefix + name), typeOf(field), `${prose(field.description ?? '')} ${fallback}`.trim()];
    const path = prefix + name.replace('?', '');
    return [row, ...(field.items ? inputRows(field.items, `${path}[].`) : inputRows(field, `${path}.`))];
  });
}

function typeOf(schema: Schema): string {
  const forms = formsOf(schema);
  if (forms.some(({ format }) => format === 'date-time')) return 'time';
  return [...new Set(forms.map(formName))].join(' or ');
}

function formName(form: Schema): string {
  const values = valuesOf(form);
  if (values) return values.map((value) => code(String(value))).join(', ');
  const { type = 'anything', format, items, minimum, maximum, maxLength, maxItems } = form;
  const bound = (value: number | undefined): string | undefined =>
    value === undefined || Math.abs(value) >= 2 ** 31 - 1 ? undefined : value.toLocaleString('en-US');
  const most = bound(maximum ?? maxLength ?? maxItems);
  if (items) return `list${most ? ` of up to ${most}` : ''}: ${typeOf(items)}`;
  const least = bound(minimum);
  const range = [least && `from ${least}`, most && `${least ? 'to' : 'up to'} ${most}`];
  return [format ?? String(type), ...range].filter(Boolean).join(' ');
}
