export { findPlaces, shown } from './places';
export type { Places, Scope } from './places';
export type { FileReport, PartReport } from './report';
export { setUp } from './set-up';
export type { SetUpOptions, SetUpReport } from './set-up';
export { diagnose } from './doctor/diagnose';
export type { Finding } from './doctor/finding';
export { ensureLauncher } from './ensure-launcher';
