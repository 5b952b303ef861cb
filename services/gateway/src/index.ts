export { listen } from './listen';
export type { RateSettings } from './rates';
