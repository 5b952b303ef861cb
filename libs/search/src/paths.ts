const URL = /\b[a-z][a-z0-9+.-]{0,20}:\/\/\S+/gi;
/** Web frameworks have folders such as `[id]` and `(auth)`. */
const CANDIDATE =
  /(?<![\p{L}\p{N}_./\\@*~$-])[\p{L}\p{N}_.*](?:[\p{L}\p{N}_.*/\\@-]|(?<=[/\\])(?:\[{1,2}[\w.-]{1,50}\]{1,2}|\([\w.-]{1,50}\))){1,300}/gu;
/** With at least two parts, as `/health` is a route. */
const ABSOLUTE = /(?<![^\s`'"(])(?:~|[a-z]:)?(?:[/\\][^\s/\\`'",;?]{1,255}){2,40}/gi;
/** What prose, a shell or a stack trace puts around a path. */
const WRAPPING = /^[`'"]+|(?::\d+){0,2}[`'".,:?]*$/g;
const EXTENSION = /[\p{L}\p{N}_*]\.\p{Ll}[\p{Ll}\d]{0,7}$/u;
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
export function isLonePath(query: string): boolean {
  const words = query.trim().split(/\s/);
  return words.length === 1 && /[/\\]/.test(query);
}

/** A query's paths may be absolute, unlike those that a memory governs. */
export function pathsAskedFor(query: string): string[] {
  const prose = query.replace(URL, ' ');
  const written = isLonePath(query)
    ? [query.trim()]
    : [...(prose.match(ABSOLUTE) ?? []), ...pathsIn(prose.replace(ABSOLUTE, ' '))];
  return written.map((path) => path.replace(WRAPPING, '')).filter(Boolean);
}

/** With forward slashes, and none at either end. */
export function normalPath(path: string): string {
  return path
    .trim()
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.')
    .join('/');
}
