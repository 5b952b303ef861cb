import { join } from 'node:path';
import { describeError, EMBEDDER_NAMES, type EmbedderName } from '@lorepool/contract/light';
import { withLocalModels } from '@lorepool/scan';
import { Command } from 'commander';
import { choiceOption, wholeNumber } from '../../services/cli/src/options';
import { crossEncoder, negationWord } from './baselines';
import { lorepool } from './detector';
import { MODEL_OPTIONS } from './model-options';
import { answerAll } from './recall/answer';
import { searchMisses, searchTables } from './recall/score';
import { findSearchSets } from './recall/sets';
import { runSet } from './score';
import { findSets, type LabelledSet } from './sets';
import { byKind, mistakes, overall, type Results } from './tables';

interface Flags {
  only?: string[];
  sample?: number;
  baselines: boolean;
  mistakes?: boolean;
  embedder: EmbedderName;
}

/** Evenly spaced, as a file may list its conflicts first. */
function sampled(set: LabelledSet, size = Infinity): LabelledSet {
  if (set.shape !== 'pairs' || set.rows.length <= size) return set;
  const step = size / set.rows.length;
  const rows = set.rows.filter((_, index) => Math.floor((index + 1) * step) > Math.floor(index * step));
  return { ...set, rows, name: `${set.name} (${rows.length} of ${set.rows.length})` };
}

async function evaluate(folder: string, flags: Flags): Promise<void> {
  const isWanted = ({ name }: { name: string }): boolean =>
    flags.only?.some((part) => name.includes(part)) ?? true;
  const [sets, searchSets] = [findSets(folder).filter(isWanted), findSearchSets(folder).filter(isWanted)];
  if (sets.length + searchSets.length === 0) throw new Error(`${folder} holds no such labelled set.`);

  for (const { name, pools } of searchSets) {
    const answers = await answerAll(pools, flags.embedder, MODEL_OPTIONS.resultsFolder);
    console.log(
      `${[`# ${name}`, searchTables(answers), flags.mistakes && searchMisses(answers)].filter(Boolean).join('\n\n')}\n`,
    );
  }
  if (sets.length === 0) return;

  await withLocalModels(MODEL_OPTIONS, async (models) => {
    const baselines = flags.baselines
      ? [negationWord(models.embed), await crossEncoder('untuned', models.embed)]
      : [];
    for (const set of sets.map((whole) => sampled(whole, flags.sample))) {
      const results: Results = new Map();
      for (const detector of [lorepool(models), ...baselines])
        results.set(detector.name, await runSet(set, detector));
      const listed = flags.mistakes && mistakes(results.get('lorepool') ?? []);
      console.log(
        `${[`# ${set.name}`, overall(results), byKind(results), listed].filter(Boolean).join('\n\n')}\n`,
      );
    }
  });
}

await new Command('npm run eval --')
  .description('score recall and the detector on labelled sets, each beside two baselines')
  .argument('[folder]', 'where the sets are', join(import.meta.dirname, 'sets'))
  .option('--only <names...>', 'the sets whose name holds one of these')
  .option('--sample <n>', 'at most this many of each set of pairs', wholeNumber)
  .option('--no-baselines', 'score the detector alone, which is far quicker')
  .option('--mistakes', "list lorepool's misses and false alarms")
  .addOption(choiceOption('--embedder <name>', "recall's model", EMBEDDER_NAMES).default(EMBEDDER_NAMES[0]))
  .action(evaluate)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(describeError(error));
    process.exitCode = 2;
  });
