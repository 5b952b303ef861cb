import type { Command } from 'commander';

export function addModels(_program: Command): void {}
