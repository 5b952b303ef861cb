import { systemErrorCode } from '@lorepool/contract/light';
import { CommanderError } from 'commander';
import { createProgram } from './create-program';
import { EXIT } from './exit-codes';
import { reportError } from './report-error';

const program = createProgram();

// A reader such as `head` may leave early. Node's own code for a crash, 1, would read as a failed gate.
process.stdout.on('error', (error) => systemErrorCode(error) === 'EPIPE' || process.exit(EXIT.failed));
process.on('uncaughtException', (error) => {
  console.error(error);
  process.exit(EXIT.failed);
});

let wantsJson = false;
program.hook('preAction', (_program, command) => {
  wantsJson = command.opts<{ json?: boolean }>().json === true;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.failed;
  } else {
    reportError(error, wantsJson);
    process.exitCode = EXIT.failed;
  }
}
