export const GENERATED = '<!-- Written by `npm run generate`. Change the source, not this page. -->';

export const code = (text: string): string => `\`${text}\``;

/** Outside code spans, what Markdown would take for markup is escaped. */
export function prose(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/(`[^`]*`)|[<*[\\]/g, (match, span: string | undefined) => span ?? `\\${match}`);
}

export function sentence(text: string): string {
  return prose(text)
    .replace(/^[a-z](?=[a-z'-]*[\s,:;])/, (first) => first.toUpperCase())
    .replace(/(?<=[^.])$/, '.');
}

export function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length === 0 ? '' : [head, head.map(() => '-'), ...rows].map(line).join('\n');
}

export const page = (blocks: string[]): string => `${blocks.filter((block) => block !== '').join('\n\n')}\n`;
