// What a memory holds besides its text, and whose it is.
import type { Author, Proposal, Scope } from '@lorepool/contract/light';
import { formatDay, formatSource } from '@lorepool/report';
import type { Page } from './page';

export type Content = NonNullable<Proposal['changes'][number]['memory']>;

export function byline({ user, token_label: agent }: Author): string {
  return agent === null ? user : `${user} via ${agent}`;
}

/** Against `before`, it also says which details change or are dropped. */
export function writeDetails(page: Page, content: Content, before?: Content): void {
  const earlier = before && detailsOf(before);
  for (const [name, value] of Object.entries(detailsOf(content))) {
    const was = earlier?.[name];
    if (was !== undefined && was !== value)
      page.cite(`  ${name}: ${value || 'none'} (was ${was || 'none'})`, page.colours.bold);
    else if (value !== '' && name !== 'kind') page.cite(`  ${name}: ${value}`);
  }
  if (content.source) page.cite(`  source: ${formatSource(content.source)}`);
}

/** The date decides which of two memories is the later one, so one that was set by hand is shown. */
export function writeDate(page: Page, { as_of: asOf }: Content, written: string): void {
  if (formatDay(asOf) !== formatDay(written)) page.say(`  as of: ${formatDay(asOf)}`);
}

function detailsOf({ kind, title, key, scope, tags, paths, rejected }: Content): Record<string, string> {
  return {
    kind,
    title: title ?? '',
    key: key ?? '',
    scope: formatScope(scope),
    tags: tags.join(', '),
    paths: paths.join(', '),
    rejected: rejected ? 'yes' : '',
  };
}

function formatScope(scope: Scope | null): string {
  return Object.entries(scope ?? {})
    .map(([part, value]) => `${part}=${value}`)
    .sort()
    .join(', ');
}
