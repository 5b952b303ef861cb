import type { CommandShape, Flag, Parameter } from './commands';
import { code, GENERATED, page, prose, sentence, table } from './markdown';

export function commandsPage(shapes: CommandShape[]): string {
  const [program, ...commands] = shapes.filter(({ hidden }) => !hidden);
  const index = commands
    .filter(({ path }) => depthOf(path) === 1)
    .map(({ path, description }) => [
      `[${code(path.replace(/^\S+ /, ''))}](#${path.replaceAll(' ', '-')})`,
      prose(description),
    ]);
  return page([
    '# Commands',
    GENERATED,
    '[Command line](../command-line.md) has the exit codes, and says which token a command uses.',
    table(['Command', 'Does'], index),
    'Every command takes these:',
    program ? parameters(program) : '',
    ...commands.flatMap(section),
  ]);
}

const depthOf = (path: string): number => path.split(' ').length - 1;

function section(command: CommandShape): string[] {
  const { path, usage, description, aliases, defaultCommand } = command;
  return [
    `${depthOf(path) === 1 ? '##' : '###'} ${path}`,
    [
      `${code(`${path} ${usage}`)}: ${prose(description)}.`,
      ...(aliases.length > 0 ? [`Also named ${aliases.map(code).join(', ')}.`] : []),
      ...(defaultCommand === undefined ? [] : [`Alone, it runs ${code(defaultCommand)}.`]),
    ].join(' '),
    parameters(command),
  ];
}

function parameters(command: CommandShape): string {
  const all = [...command.arguments, ...command.flags.filter(({ hidden }) => !hidden)];
  return table(
    ['Takes', 'Meaning'],
    all.map((parameter) => [code(parameter.usage), meaningOf(parameter)]),
  );
}

function meaningOf(parameter: Parameter & Partial<Flag>): string {
  const { description, required, value, choices, variable } = parameter;
  return [
    sentence(description),
    required && value !== undefined && 'Required.',
    choices && `One of ${choices.map(code).join(', ')}.`,
    parameter.default !== undefined && `Default ${code(parameter.default)}.`,
    variable !== undefined && `Also ${code(variable)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
