// Which of a person's decisions went into one of their commits. Times are in milliseconds.

export const LONGEST_WRITING_MS = 24 * 60 * 60_000;
/** An agent sums up after it has committed. */
export const GRACE_MS = 5 * 60_000;
const MOST_LINKS = 10;

export interface Writing {
  workTree: string | null;
  from: number;
  to: number;
  /** Of its message and files. */
  terms: Set<string>;
}

export interface Decision {
  id: string;
  at: number;
  terms: Set<string>;
  isPrivate: boolean;
  /** Null for one that was remembered, whose time is exact. A capture comes some time after it was said. */
  conversation: string | null;
  /** A hook knows these two, and `observe` does not. */
  workTree: string | null;
  turnStart: number | null;
}

/** `writings` are the person's commits around that time, in order. */
export function decisionsOf(commit: Writing, writings: Writing[], decisions: Decision[]): Decision[] {
  const here = writings.filter((other) => other !== commit && other.workTree === commit.workTree);
  const previous = here.findLast(({ to }) => to <= commit.from);
  const next = here.find(({ from }) => from >= commit.to);
  const timely = decisions.filter((decision) => isTimely(decision, commit, previous, next));
  const candidates = timely.filter(({ workTree }) => workTree === null || workTree === commit.workTree);

  const worksElsewhere =
    candidates.length < timely.length ||
    writings.some(
      ({ workTree, to }) => workTree !== commit.workTree && to > commit.from && to <= commit.to + GRACE_MS,
    );
  const running = candidates.filter(({ turnStart, at }) => turnStart !== null && at > commit.to - 1000);
  const conversations = new Set(
    (running.length > 0 ? running : candidates).flatMap(({ conversation }) => conversation ?? []),
  );
  // Where several things went on at once, time says too little, and the words must agree too.
  const isCertain = ({ workTree, conversation }: Decision): boolean =>
    (workTree !== null || !worksElsewhere) &&
    (conversation === null || (conversations.size === 1 && conversations.has(conversation)));

  const ranked = candidates
    .filter((decision) => isCertain(decision) || overlap(decision, commit) > 0)
    .sort((one, other) => overlap(other, commit) - overlap(one, commit) || other.at - one.at);
  // Private ones take no place from those that others can see.
  return [true, false].flatMap((side) =>
    ranked.filter(({ isPrivate }) => isPrivate === side).slice(0, MOST_LINKS),
  );
}

function isTimely(decision: Decision, commit: Writing, previous?: Writing, next?: Writing): boolean {
  const { at, turnStart, conversation } = decision;
  const isWithin = (time: number): boolean => time > commit.from && time <= commit.to;
  // A turn belongs to each commit that it made, or else to the next.
  if (turnStart !== null) return isWithin(turnStart) || (turnStart <= commit.to && at > commit.to - 1000);
  if (conversation === null) return isWithin(at);
  return (
    trails(decision, commit, next) || (isWithin(at) && !(previous && trails(decision, previous, commit)))
  );
}

/** Whether a capture that came just after a commit is about that one, and not about the next. */
function trails(decision: Decision, commit: Writing, next: Writing | undefined): boolean {
  const { at } = decision;
  if (at <= commit.to || at > commit.to + GRACE_MS) return false;
  if (next === undefined) return true;
  const lead = overlap(decision, commit) - overlap(decision, next);
  return at <= next.to && (lead > 0 || (lead === 0 && at - commit.to < next.to - at));
}

function overlap({ terms }: Decision, commit: Writing): number {
  return [...terms].filter((term) => commit.terms.has(term)).length;
}
