// The command line as data, for its reference and its snapshot.
import type { Argument, Command, Option } from 'commander';
import { DEFAULT_DATA_FOLDER } from '../../services/cli/src/folders';

export interface Parameter {
  /** An argument's name, or a flag's long form. */
  name: string;
  /** As the help shows it. */
  usage: string;
  description: string;
  required: boolean;
  variadic: boolean;
  choices?: string[];
  default?: string;
}

export interface Flag extends Parameter {
  short?: string;
  value: 'none' | 'optional' | 'required';
  variable?: string;
  hidden: boolean;
}

export interface CommandShape {
  /** Such as `lorepool pool create`. */
  path: string;
  usage: string;
  description: string;
  aliases: string[];
  /** The subcommand that runs when none is named. */
  defaultCommand?: string;
  arguments: Parameter[];
  flags: Flag[];
  hidden: boolean;
}

export function shapesOf(command: Command, parent?: string): CommandShape[] {
  const path = parent === undefined ? command.name() : `${parent} ${command.name()}`;
  const shape = {
    path,
    usage: command.usage(),
    description: command.description(),
    aliases: command.aliases(),
    // Commander has no getter for it.
    defaultCommand: (command as { _defaultCommandName?: string | null })._defaultCommandName ?? undefined,
    arguments: command.registeredArguments.map(argumentOf),
    flags: command.options.map(flagOf),
    hidden: command.parent?.createHelp().visibleCommands(command.parent).includes(command) === false,
  };
  return [shape, ...command.commands.flatMap((child) => shapesOf(child, path))];
}

function argumentOf(argument: Argument): Parameter {
  const { description, required, variadic, argChoices: choices } = argument;
  const name = argument.name();
  const usage = name + (variadic ? '...' : '');
  return {
    name,
    usage: required ? `<${usage}>` : `[${usage}]`,
    description,
    required,
    variadic,
    choices,
    default: defaultOf(argument),
  };
}

function flagOf(option: Option): Flag {
  const { flags, description, mandatory, variadic, argChoices: choices, short, envVar, hidden } = option;
  return {
    name: option.long ?? flags,
    usage: flags,
    description,
    required: mandatory,
    variadic,
    choices,
    default: defaultOf(option),
    short,
    value: option.required ? 'required' : option.optional ? 'optional' : 'none',
    variable: envVar,
    hidden,
  };
}

function defaultOf({ defaultValue, defaultValueDescription }: Argument | Option): string | undefined {
  // This one differs from machine to machine.
  if (defaultValue === DEFAULT_DATA_FOLDER) return '~/.local/share/lorepool';
  if (defaultValueDescription !== undefined || defaultValue === undefined) return defaultValueDescription;
  return typeof defaultValue === 'string' ? defaultValue : JSON.stringify(defaultValue);
}
