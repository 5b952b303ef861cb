const URL = /\b[a-z][a-z0-9+.-]{0,20}:\/\/\S+/gi;
/** Web frameworks have folders such as `[id]` and `(auth)`. */
const CANDIDATE =
  /(?<![\p{L}\p{N}_./\\@*~$-])[\p{L}\p{N}_.*](?:[\p{L}\p{N}_.*/\\@-]|(?<=[/\\])(?:\[{1,2}[\w.-]{1,50}\]{1,2}|\([\w.-]{1,50}\))){1,300}/gu;
/** Without an extension it may be a route, such as `/api/users`. */
const ABSOLUTE_FILE =
  /(?<![^\s`'"(])(?:~|[a-z]:)?(?:[/\\][^\s/\\]{1,255}){1,40}[/\\][^\s/\\:)]{1,255}\.[a-z]\w{0,7}\b/gi;
const LONGEST_PATH = 1000;
/** What prose, a shell or a stack trace puts around a path. */
const WRAPPING = /^[`'"]+|(?::\d+){0,2}[`'".,:?]*$/g;
const EXTENSION = /[\p{L}\p{N}_*\]]\.\p{Ll}[\p{Ll}\d]{0,7}$/u;
/** A name without a folder counts only with one of these, which keeps hosts and `object.field` out. */
const SOURCE_FILE =
  /[\p{L}\p{N}_*]\.(?:[cm]?[jt]sx?|pyi?|go|java|kts?|rs|rb|php|cs|swift|scala|[ch](?:pp)?|cc|zig|sql|sh|tf|proto|mdx?|json[cl]?|ya?ml|toml|xml|ini|conf|lock|s?css|html|vue|gradle|txt)$/u;
/** "Node.js" is a product. */
const PRODUCT = /^\p{Lu}\p{Ll}+\.js$/u;

/** The relative files, folders and globs that a text names, as `normalPath` spells them. */
export function pathsIn(text: string): string[] {
  const prose = text.replace(URL, ' ');
  const paths = Array.from(prose.matchAll(CANDIDATE)).flatMap(({ 0: found, index }) => {
    // Markdown's emphasis, and the sentence's stop.
    const name = found.replace(/^(\*{1,2})([^*/.].*?)\1\.*$/, '$2').replace(/[.-]+$/, '');
    const folders = name.split(/[/\\]/).length - 1;
    if (folders === 0) return SOURCE_FILE.test(name) && !PRODUCT.test(name) ? [name] : [];
    // "and/or" is no folder, unless it is set as code.
    const isMarked = /[/\\*]$|^\./.test(name) || prose[index - 1] === '`';
    return /\p{L}/u.test(name) && (isMarked || EXTENSION.test(name)) ? [name] : [];
  });
  return [...new Set(paths.map(normalPath))].filter(Boolean);
}

/** Alone, "src/billing" is a folder. In a sentence it may be "and/or". */
function lonePath(query: string): string | undefined {
  const word = query.trim();
  const isPath = word.length <= LONGEST_PATH && !/\s/.test(word) && /[/\\]/.test(word);
  return isPath ? word.replace(WRAPPING, '') : undefined;
}

/** Whether the query is a path and nothing else, and can be no route or address. */
export function isOnlyPath(query: string): boolean {
  const path = lonePath(query);
  return path !== undefined && !path.includes('://') && (!path.startsWith('/') || EXTENSION.test(path));
}

/** A query's paths may be absolute, unlike those that a memory governs. */
export function pathsAskedFor(query: string): string[] {
  const path = lonePath(query);
  if (path !== undefined) return [path];
  const prose = query.replace(URL, ' ');
  return [...(prose.match(ABSOLUTE_FILE) ?? []), ...pathsIn(prose.replace(ABSOLUTE_FILE, ' '))];
}

/** With forward slashes, and none at either end. */
export function normalPath(path: string): string {
  return path
    .trim()
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.')
    .join('/');
}
