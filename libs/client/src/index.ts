export { allPages, createClient } from './client';
export type { Client } from './client';
