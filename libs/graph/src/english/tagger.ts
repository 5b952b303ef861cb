// Parts of speech, in Universal Dependencies' tags. The model is read on first use.
import model from 'wink-eng-lite-web-model';
import winkNLP, { type WinkMethods } from 'wink-nlp';

interface Core {
  features: { lexeme: { hash: Record<string, unknown> } };
}

/** Known words that stand in for unknown ones, by ending. */
const STAND_INS: [RegExp, string][] = [
  [/...ly$/, 'quickly'],
  [/...ed$/, 'merged'],
  [/...ing$/, 'building'],
  [/[^siu]s$/, 'changes'],
];

let loaded: { nlp: WinkMethods; words: Set<string> } | undefined;

function load(): NonNullable<typeof loaded> {
  if (loaded) return loaded;
  const core = (model.core as () => Core)();
  const words = new Set(Object.keys(core.features.lexeme.hash).filter((word) => /^[a-z]+$/.test(word)));
  return (loaded = { nlp: winkNLP({ ...model, core: () => core }, ['pos']), words });
}

/** Whether an English dictionary has this word in lower case. */
export const isKnown = (word: string): boolean => load().words.has(word);

/**
 * One tag for each word. The tagger keeps every new word for good, so it is shown none:
 * it would grow without end, and hold on to private text.
 */
export function tagWords(words: string[]): string[] {
  const { nlp } = load();
  const shown = words.map((word) => {
    if (isKnown(word) || /^(?:[,;:.()]|1)$/.test(word)) return word;
    return STAND_INS.find(([ending]) => ending.test(word))?.[1] ?? 'thing';
  });
  const tagsOf = (text: string): string[] =>
    nlp
      .readDoc(text)
      .tokens()
      // eslint-disable-next-line @typescript-eslint/unbound-method -- it is told apart by identity
      .out(nlp.its.pos);
  const tags = tagsOf(shown.join(' '));
  // It splits a few words in two, such as "gonna".
  return tags.length === words.length ? tags : shown.map((word) => tagsOf(word)[0] ?? 'X');
}
