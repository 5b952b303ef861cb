export { listen } from './listen';
export type { Listener } from './listen';
export type { RateSettings } from './rates';
export { createMetrics } from './watching/metrics';
export type { Metrics } from './watching/metrics';
