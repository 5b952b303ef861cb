import type { Option } from 'commander';

export interface WatchingSettings {}

export const watchingOptions = (): Option[] => [];
