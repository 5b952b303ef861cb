// What has been promised to clients and scripts. A later change may add to it, and may break none of it.
import { readFileSync } from 'node:fs';
import { createProgram } from '../../services/cli/src/create-program';
import { apiBreaks, currentApi, type Api } from './api-breaks';
import { commandBreaks } from './command-breaks';
import { shapesOf, type CommandShape } from './commands';

export const API_SNAPSHOT = 'test/formats/openapi.json';
export const COMMANDS_SNAPSHOT = 'test/formats/commands.json';

const read = (file: string): unknown => JSON.parse(readFileSync(file, 'utf8'));

export function breaksOfSnapshots(): string[] {
  return [
    ...apiBreaks(read(API_SNAPSHOT) as Api, currentApi()),
    ...commandBreaks(read(COMMANDS_SNAPSHOT) as CommandShape[], shapesOf(createProgram())),
  ];
}

/** By file name. One line to an operation or a command, so that a diff shows which changed. */
export function snapshots(): Record<string, string> {
  const { paths, ...rest } = currentApi();
  const members = (object: object): string[] =>
    Object.entries(object).map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`);
  const commands = shapesOf(createProgram()).map((shape) => JSON.stringify(shape));
  return {
    [API_SNAPSHOT]: `{\n${members(rest).join(',\n')},\n"paths":{\n${members(paths).join(',\n')}\n}}\n`,
    [COMMANDS_SNAPSHOT]: `[\n${commands.join(',\n')}\n]\n`,
  };
}
