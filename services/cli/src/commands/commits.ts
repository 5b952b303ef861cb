import type { Command } from 'commander';

export function addCommits(_program: Command): void {}
