import type { Command } from 'commander';

export function addImports(_program: Command): void {}
