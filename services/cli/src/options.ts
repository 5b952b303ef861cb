import { resolve } from 'node:path';
import { LoreError } from '@lorepool/contract/light';
import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_DATA_FOLDER } from './folders';

export function dataOption(): Option {
  return new Option('--data <dir>', "the local daemon's data folder")
    .default(DEFAULT_DATA_FOLDER)
    .argParser((folder) => (folder === '' ? DEFAULT_DATA_FOLDER : resolve(folder)));
}

export const adminOption = (): Option =>
  new Option('--admin', "use the local daemon's admin token, which is otherwise used only at a terminal");

export const poolOption = (): Option =>
  new Option('--pool <name>', 'needed if the token has several pools and no default');

export const jsonOption = (): Option => new Option('--json', 'print the reply as JSON');

export const reasonOption = (): Option => new Option('--reason <text>', 'why, for the record');

/** One of a list, in any letter case. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser((value) => {
    const choice = choices.find((known) => known.toLowerCase() === value.toLowerCase());
    if (choice === undefined) throw new InvalidArgumentError(`Choose one of: ${choices.join(', ')}.`);
    return choice;
  });
}

export function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

/** For a flag that may be repeated, or given a list with commas. */
export function list(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())];
}

/** For a flag that may be repeated, and whose values may hold commas. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** For flags that make no sense together, where commander cannot tell. */
export function usageError(message: string, hint = 'Add --help to see the usage.'): LoreError {
  return new LoreError('invalid_input', message, { hint });
}
