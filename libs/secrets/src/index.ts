export { maskKeepingLines, maskSecrets } from './mask';
export { newToken } from './new-token';
