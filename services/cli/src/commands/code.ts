import type { Command } from 'commander';

export function addCode(_program: Command): void {}
