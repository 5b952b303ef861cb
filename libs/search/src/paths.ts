const URL = /\b[a-z][a-z0-9+.-]{0,20}:\/\/\S+/gi;
const CANDIDATE = /(?<![\p{L}\p{N}_./\\@*~$-])[\p{L}\p{N}_.*][\p{L}\p{N}_.*/\\@-]{1,300}/gu;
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

/** With forward slashes, and none at either end. */
export function normalPath(path: string): string {
  return path
    .trim()
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.')
    .join('/');
}
