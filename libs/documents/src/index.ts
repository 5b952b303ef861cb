export { decodeText, sourceLines } from './decode-text';
export { lineAt, type Entry, type Notice } from './entry';
export { displayPath, isInside, type FoundFile } from './find-files';
export { isDocument } from './formats';
export { isIgnored, withRulesOf, type IgnoreRules } from './gitignore';
export { jsonLines, type JsonLines } from './json-lines';
export { isMostlyNotEnglish } from './language';
export { readDocument, readDocuments } from './read-document';
export { readPaths, type Exceptions } from './read-paths';
