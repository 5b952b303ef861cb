import type { Option } from 'commander';

export const limitOptions = (): Option[] => [];
