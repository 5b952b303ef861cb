import { COMMIT_LIMITS, type CommitInput } from '@lorepool/contract';
import type { Content } from '@lorepool/memories';

const CUT = '\n\n[The message goes on in git.]';

export function contentOf(repo: string, commit: CommitInput): Content {
  const { commit: hash, author, files, more_files: more } = commit;
  const listed = more > 0 ? ` (${files.length} of its ${files.length + more} files are listed)` : '';
  return {
    // Only now, as half a secret would not have been masked.
    text: recordedMessage(commit.message),
    kind: 'commit',
    title: `Commit ${hash.slice(0, 7)} by ${author}${listed}`,
    tags: [],
    key: null,
    scope: null,
    source: { repo, commit: hash },
    asOf: new Date(commit.authored_at),
    paths: [...new Set(files)],
    rejected: false,
    frontMatter: null,
  };
}

export function recordedMessage(given: string): string {
  const message = given.trim();
  if (message.length <= COMMIT_LIMITS.characters) return message;
  const start = message.slice(0, COMMIT_LIMITS.characters);
  return start.replace(/\s+\S{0,80}$|[\uD800-\uDBFF]$/, '') + CUT;
}
