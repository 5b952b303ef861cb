import type { Memory, Scope } from '@lorepool/contract/light';
import type { ReactNode } from 'react';
import { describeSource } from '../text/byline';
import { UserText } from '../text/user-text';

export const SCOPE_PARTS = ['service', 'environment', 'branch'] as const;

export type Content = Pick<
  Memory,
  'text' | 'kind' | 'title' | 'tags' | 'key' | 'scope' | 'source' | 'as_of' | 'paths' | 'rejected'
>;

export function describeScope(scope: Scope | null): string {
  return SCOPE_PARTS.flatMap((part) => (scope?.[part] === undefined ? [] : `${part} ${scope[part]}`)).join(
    ', ',
  );
}

export function nameOfPaths({ kind }: Content): string {
  return kind === 'commit' ? 'Files' : 'Governs';
}

/** All that a memory holds besides its text. Agents read these too, so an approver must. */
export function ContentDetails({ content }: { content: Content }): ReactNode {
  const details = {
    Kind: content.rejected ? `${content.kind}, a rejected option` : content.kind,
    Title: content.title,
    Key: content.key,
    Scope: describeScope(content.scope),
    Tags: content.tags.join(', '),
    'As of': `${content.as_of.slice(0, 16).replace('T', ' ')} UTC`,
    Source: content.source && describeSource(content.source),
    [nameOfPaths(content)]: content.paths.join(', '),
  };
  return (
    <dl className="details">
      {Object.entries(details).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <UserText>{value}</UserText>
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}
