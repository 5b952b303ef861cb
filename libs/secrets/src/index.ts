export { maskSecrets } from './mask';
