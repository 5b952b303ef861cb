import type { Command } from 'commander';

export function addGraph(_program: Command): void {}
