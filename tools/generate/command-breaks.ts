import type { CommandShape, Flag, Parameter } from './commands';

/** What a script that ran on the first would trip over in the second. */
export function commandBreaks(before: CommandShape[], after: CommandShape[]): string[] {
  const spellings = new Map(after.flatMap((shape) => pathsOf(shape).map((path) => [path, shape] as const)));
  return before.flatMap((old) => {
    const next = spellings.get(old.path);
    const gone = pathsOf(old).filter((path) => !spellings.has(path));
    if (next === undefined || gone.length > 0) return gone.map((path) => `${path} is gone`);
    const keepsDefault = old.defaultCommand === undefined || old.defaultCommand === next.defaultCommand;
    return [
      ...(keepsDefault ? [] : [`${old.path} alone no longer runs ${String(old.defaultCommand)}`]),
      ...argumentBreaks(old, next),
      ...flagBreaks(old, next),
    ];
  });
}

const pathsOf = ({ path, aliases }: CommandShape): string[] => [
  path,
  ...aliases.map((alias) => path.replace(/\S+$/, alias)),
];

/** By position, as a script never says an argument's name. */
function argumentBreaks(before: CommandShape, after: CommandShape): string[] {
  const added = after.arguments.slice(before.arguments.length).filter(({ required }) => required);
  return [
    ...before.arguments.flatMap((old, index) =>
      parameterBreaks(old, after.arguments[index], `${before.path} ${old.usage}`),
    ),
    ...added.map(({ usage }) => `${before.path} ${usage} is now required`),
  ];
}

function flagBreaks(before: CommandShape, after: CommandShape): string[] {
  const find = ({ flags }: CommandShape, name: string): Flag | undefined =>
    flags.find((flag) => flag.name === name);
  const added = after.flags.filter(({ name, required }) => required && !find(before, name));
  const changed = before.flags.flatMap((old) => {
    const [next, at] = [find(after, old.name), `${before.path} ${old.name}`];
    const breaks = parameterBreaks(old, next, at);
    if (next === undefined) return breaks;
    if (next.value !== old.value && next.value !== 'optional')
      breaks.push(`${at} now takes ${next.value === 'none' ? 'no' : 'a'} value`);
    for (const key of ['short', 'variable'] as const)
      if (old[key] !== undefined && old[key] !== next[key]) breaks.push(`${at} lost ${old[key]}`);
    return breaks;
  });
  return [...changed, ...added.map(({ name }) => `${before.path} ${name} is now required`)];
}

function parameterBreaks(before: Parameter, after: Parameter | undefined, at: string): string[] {
  if (after === undefined) return [`${at} is gone`];
  const { choices } = after;
  const lost = choices ? (before.choices ?? []).filter((choice) => !choices.includes(choice)) : [];
  return [
    ...lost.map((choice) => `lost the value ${choice}`),
    choices && !before.choices && `now takes only ${choices.join(', ')}`,
    after.required && !before.required && 'is now required',
    before.variadic && !after.variadic && 'now takes only one value',
    before.default !== undefined &&
      before.default !== after.default &&
      `no longer defaults to ${before.default}`,
  ].flatMap((problem) => (problem ? `${at} ${problem}` : []));
}
