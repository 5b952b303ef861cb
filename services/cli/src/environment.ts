// Commander's own reading takes an empty variable for a value and `false` for true, and repeats secrets in its errors.
import { describeError, LoreError } from '@lorepool/contract/light';
import type { Command, Option } from 'commander';
import { setting } from './folders';

const PREFIX = 'LOREPOOL_';
const BOOLEANS = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
]);
/** Read without a flag, or by the CI templates. */
const OTHER_VARIABLES = ['URL', 'TOKEN', 'MODELS', 'CACHE', 'NEWS', 'PRESET', 'POOL', 'PATHS', 'BASE']
  .concat(['BASELINE', 'WAIVERS', 'FAIL_ON', 'SINCE', 'REF', 'REPOSITORY'])
  .map((name) => PREFIX + name);

/** Adds options that a variable may set as well: `--public-url` is LOREPOOL_PUBLIC_URL. The flag wins. */
export function addSettings(command: Command, options: Option[]): Command {
  const variables = options.map((option) => {
    const variable =
      option.envVar ?? PREFIX + option.name().replace(/^no-/, '').replaceAll('-', '_').toUpperCase();
    // Named only once it is added, so that commander shows it in the help and does not read it.
    option.envVar = undefined;
    command.addOption(option);
    return [option.env(variable), variable] as const;
  });
  return command.hook('preAction', () => {
    for (const [option, variable] of variables) {
      const [key, text] = [option.attributeName(), setting(variable)];
      if (text !== undefined && command.getOptionValueSource(key) !== 'cli')
        command.setOptionValueWithSource(key, valueOf(option, variable, text), 'env');
    }
  });
}

function valueOf(option: Option, variable: string, text: string): unknown {
  const truth = BOOLEANS.get(text.toLowerCase());
  if (option.required || (option.optional && truth === undefined)) return parsed(option, variable, text);
  if (truth === undefined) throw invalid(variable, 'Give true or false.');
  if (!option.optional) return truth;
  if (!truth) return undefined;
  return typeof option.presetArg === 'string' ? parsed(option, variable, option.presetArg) : true;
}

function parsed(option: Option, variable: string, text: string): unknown {
  try {
    return option.parseArg ? option.parseArg(text, option.defaultValue) : text;
  } catch (cause) {
    throw invalid(variable, describeError(cause));
  }
}

const invalid = (variable: string, hint: string): LoreError =>
  new LoreError('setup', `${variable} has a value that is not valid.`, { hint });

const optionsOf = (command: Command): Option[] => [...command.options, ...(command.parent?.options ?? [])];

/**
 * The LOREPOOL_ variables that nothing reads. One that is a slip away from a setting is refused, as a daemon that
 * missed its database's URL would start an empty one of its own.
 */
export function unknownVariables(command: Command): string[] {
  const known = [...optionsOf(command).flatMap(({ envVar }) => envVar ?? []), ...OTHER_VARIABLES];
  const unknown = Object.keys(process.env).filter(
    (name) => name.startsWith(PREFIX) && !known.includes(name) && setting(name) !== undefined,
  );
  for (const name of unknown) {
    const slips = slipsOf(name);
    const meant = known.find((other) => slipsOf(other).some((slip) => slips.includes(slip)));
    if (meant !== undefined)
      throw new LoreError('setup', `There is no setting named ${name}.`, { hint: `Did you mean ${meant}?` });
  }
  return unknown;
}

/** Two names share one of these if they differ by a letter that is added, dropped, changed or moved. */
function slipsOf(name: string): string[] {
  const letters = name.slice(PREFIX.length).replaceAll('_', '').toUpperCase();
  return Array.from({ length: letters.length + 1 }, (_, at) => letters.slice(0, at) + letters.slice(at + 1));
}

/** A refusal names flags. Where a variable gave the value, that is what must be corrected. */
export function namingVariables(error: unknown, command: Command): unknown {
  if (!(error instanceof LoreError)) return error;
  const renamed = (text: string): string =>
    text.replace(/--[a-z-]+/g, (flag) => {
      const option = optionsOf(command).find(({ long }) => long === flag);
      const source = option && command.getOptionValueSourceWithGlobals(option.attributeName());
      return source === 'env' ? (option?.envVar ?? flag) : flag;
    });
  return new LoreError(error.code, renamed(error.message), { hint: renamed(error.hint), cause: error.cause });
}
