// What can be loaded without the Markdown parser and the language tables.
export { decodeText, sourceLines } from './decode-text';
export { isIgnored, withRulesOf, type IgnoreRules } from './gitignore';
