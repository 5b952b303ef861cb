import type { Source } from '@lorepool/contract';

interface Forge {
  /** The first label of its host, which a team's own installation mostly has too. */
  name: string;
  file: string;
  commit: string;
  line: string;
}

const FORGES: Forge[] = [
  { name: 'github', file: 'blob', commit: 'commit', line: '#L' },
  { name: 'gitlab', file: '-/blob', commit: '-/commit', line: '#L' },
  { name: 'bitbucket', file: 'src', commit: 'commits', line: '#lines-' },
];

/** `https://host/a/b.git`, `ssh://git@host:22/a/b`, `git@host:a/b` or `host/a/b`. A login in it is dropped. */
const REMOTE = /^(?:([a-z+]+):\/\/)?(?:[^/@]+@)?([\w-]+(?:\.[\w-]+)+)(:\d+(?=\/))?[:/](.+?)(?:\.git)?\/?$/i;

/** A source's own address, or else its place on a forge whose addresses are known. */
export function webLinkOf(source: Source | null): string | null {
  return plainWebAddress(source?.url) ?? plainWebAddress(onForge(source ?? {})) ?? null;
}

/** A login before the host is how an address passes for another. */
function plainWebAddress(address = ''): string | undefined {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return undefined;
  const { username, password, href } = new URL(address);
  return username + password === '' ? href : undefined;
}

function onForge({ repo = '', path, line, commit }: Source): string | undefined {
  const [, scheme = '', host = '', port = '', project = ''] = REMOTE.exec(repo) ?? [];
  const forge = FORGES.find(({ name }) => host.toLowerCase().startsWith(`${name}.`));
  if (forge === undefined) return undefined;

  const place =
    path === undefined
      ? commit === undefined
        ? []
        : [forge.commit, commit]
      : [forge.file, commit ?? 'HEAD', path];
  const steps = [project, ...place].flatMap((part) => part.split(/[\\/]/)).filter((step) => step !== '.');
  // An absolute path is some machine's, and one that climbs would leave the repository.
  if (steps.some((step) => step === '' || step === '..')) return undefined;
  const origin = /^https?$/i.test(scheme) ? `${scheme}://${host}${port}` : `https://${host}`;
  const anchor = path !== undefined && line !== undefined ? forge.line + String(line) : '';
  return `${origin}/${steps.map(encodeURIComponent).join('/')}${anchor}`;
}
