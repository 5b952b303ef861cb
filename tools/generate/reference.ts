import { createProgram } from '../../services/cli/src/create-program';
import { shapesOf } from './commands';
import { commandsPage } from './commands-page';
import { operationsPage } from './operations-page';

/** By file name. */
export function referencePages(): Record<string, string> {
  return {
    'docs/reference/operations.md': operationsPage(),
    'docs/reference/commands.md': commandsPage(shapesOf(createProgram())),
  };
}
