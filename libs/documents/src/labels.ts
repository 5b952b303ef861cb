import { labelOf } from './words';

/** Matches a whole heading or label, so that "Rejected payments" is not taken for "Rejected". */
function anyOf(...patterns: string[]): (text: string) => boolean {
  const pattern = new RegExp(`^(?:the |our )?(?:${patterns.join('|')})(?: \\(.*\\))?$`);
  return (text) => pattern.test(labelOf(text));
}

const CHOICES =
  '(?:options?|alternatives?|approach(?:es)?|solutions?|ideas?|designs?|choices?|proposals?|decisions?)';
const DISMISSED =
  '(?:considered|rejected|evaluated|explored|discarded|dismissed|abandoned|ruled out|not (?:chosen|taken))';
const TURNED_DOWN = '(?:rejected|discarded|dismissed|abandoned|ruled out|not (?:chosen|taken))';
const RIVALS = '(?:options?|alternatives?|approaches|solutions|candidates|choices)';
const WEIGHING = '(?:analysis|comparison|evaluation|assessment|overview|summary|review|matrix|trade-?offs?)';
const FORMER = '(?:previous|prior|old|former|earlier|original|existing|current)';
const BAD = '(?:bad|wrong|incorrect|invalid|poor)';

/** What no kind of document asserts. */
export const isNeverAsserted = anyOf(
  `(?:other |possible |potential )?alternatives(?: to .*)?`,
  `(?:other |possible )?alternative ${CHOICES}(?: ${DISMISSED})?`,
  `(?:other |alternative )?${CHOICES}(?: and ${CHOICES})?(?: that)?(?: we| were)?(?: also)? ${DISMISSED}\\b.*`,
  `(?:other )?${DISMISSED}(?: (?:and|but) ${DISMISSED})?(?: ${CHOICES}\\b.*)?`,
  `(?:what|things) (?:else )?we (?:${DISMISSED}|tried).*`,
  `(?:rationale|trade-?offs|drawbacks) and alternatives`,
  `(?:super[sc]eded|deprecated|withdrawn|proposed) (?:decisions|rules)`,
  `pros?(?: and | ?/ ?| vs.? )cons?\\b.*|pros|cons|advantages and disadvantages`,
  `(?:open|unresolved|outstanding|unanswered) questions?\\b.*`,
  `${BAD}(?: examples?| usage| code| way)?|examples? ?[-:(] ?${BAD}\\)?|counter-?examples?`,
  `examples? of ${BAD} .*|(?:table of )?contents|toc|change ?log|(?:revision|version|change) history`,
);

/** What surrounds the decision in a record. In other documents the same headings hold rules. */
export const isBackground = anyOf(
  `(?:(?:business|technical|historical|additional|problem|decision|project) )?(?:context|background|motivation)(?:(?: and |, | ?/ ?).*| information)?`,
  `(?:problem|issue|question)s?(?: statement| description)?(?: and .*)?|introduction|technical story`,
  `current (?:state|situation|\\w+ure)|status quo|prior art|history|discussion|analysis|evaluation|comparison`,
  `(?:decision )?(?:drivers|forces|criteria)|assumptions|positions|arguments?`,
  `(?:\\w+ )?(?:consequences?|implications)\\b.*|trade-?offs?|risks?(?: and .*)?|benefits|drawbacks`,
  `positives?|negatives?|neutral|(?:dis)?advantages|downsides`,
  `(?:more|further|additional) (?:information|reading)|links|references?|see also|resources|related\\b.*`,
  `(?:other |possible |available |candidate )?options|(?:possible|candidate) ${CHOICES}|candidates|why not\\b.*`,
  `${RIVALS} (?:${WEIGHING}|compared)|(?:${WEIGHING} of|comparing|evaluating|weighing) (?:\\w+ ){0,2}${RIVALS}`,
  `(?:alternative|option)(?:(?::| [–—-]) (?!.*\\b(?:chosen|selected|accepted)\\b).*)?`,
  `why\\b.*(?:\\bdid ?n[o']t|(?:\\bnot|n't) (?:to )?(?:cho|pick|select|adopt|go\\b)|\\b(?:${DISMISSED}|decided against)).*`,
  `${FORMER} (?:\\w+ )?(?:${CHOICES}|implementation|set-?up|behaviou?r|architecture|attempts?)`,
  `(?:what )?(?:problem|challenge)s? (?:that |are )?(?:we|this|it|to|being)\\b.*|what we(?: are|'re) (?:trying to solve|solving)`,
  `future (?:work|considerations|possibilities)|open issues`,
);

/** Over options that lost. */
export const isOverLosers = anyOf(
  `(?:other |possible |potential )?alternatives(?: to .*)?|(?:other |possible )?alternative ${CHOICES}(?: ${DISMISSED})?`,
  `(?:other |alternative )${CHOICES}(?: that)?(?: we| were)?(?: also)?(?: ${DISMISSED}\\b.*)?|${DISMISSED} alternatives`,
  `alternatives(?: that)?(?: we| were)?(?: also)? ${DISMISSED}\\b.*`,
  `(?:${CHOICES}(?: that)?(?: we| were)? |considered (?:and|but) )?${TURNED_DOWN}(?: ${CHOICES}\\b.*)?`,
  `(?:what|things) (?:else )?we (?:${TURNED_DOWN}|tried).*`,
);

/** Over options among which the chosen one may be. */
export const isOverOptions = anyOf(
  `(?:possible |available |candidate )?options|(?:possible|candidate) ${CHOICES}|candidates`,
  `${CHOICES}(?: and ${CHOICES})?(?: that)?(?: we| were)? ${DISMISSED}\\b.*|${DISMISSED} ${CHOICES}\\b.*`,
  `${RIVALS} (?:${WEIGHING}|compared)|(?:${WEIGHING} of|comparing|evaluating|weighing) (?:\\w+ ){0,2}${RIVALS}`,
  `pros?(?: and | ?/ ?| vs.? )cons? of (?:the |each )?${RIVALS}`,
);

/** Points elsewhere, and says nothing itself. */
export const isPointer = anyOf(
  `links|references?|see also|related\\b.*|(?:table of )?contents|toc|further reading`,
);

/** Background beside a decision, but within one it is a subject: the resources that a pod gets. */
export const isAlsoSubject = anyOf(
  `resources|related (?!(?:\\w+ )?(?:adr|decision|record|rfc|doc|link|issue|ticket|pr\\b|prs|pull|work\\b|read|ref|resource|artifact|requirement|principle|to\\b)).*`,
);

export const isConsequences = anyOf(
  `(?:\\w+ )?(?:consequences?|implications)(?: and .*)?|positives?|negatives?|neutral`,
);

export const isChangelog = anyOf('change ?log');

/** Where a piece of work stands. */
export const isProgress = anyOf(
  `next steps?|to-?dos?|in progress|blockers|remaining(?: work)?|what(?:'s| is| was) (?:done|left|next)`,
);

export const isDecision = anyOf(
  `(?:final |architectur(?:e|al) )?decisions?(?: outcome| made| taken| and \\w+)?|decision ?[:–—-] .*`,
  `(?:chosen|selected) ${CHOICES}(?::.*)?|what we decided`,
);

/** Holds the decision in a record that has no heading of that name. */
export const isProposal = anyOf(
  `proposal|(?:proposed )?(?:solution|design|approach|change)|outcome|resolution`,
);

/** Says nothing about the subject. */
export const isStock = anyOf(
  `summary|overview|rationale|justification|reasons?|details|implementation(?: details| notes)?|notes?`,
  `confirmation|validation|examples?|description|for (?:example|instance)|e\\.g|where|steps|important`,
  `specifically|that is|namely|in (?:particular|short|summary|detail|practice)|this means|tips?|rules|guidelines`,
  `(?:key |main )?(?:points|principles)|as follows|following|instead|definitions`,
);

export const isStatus = anyOf('(?:current |adr |decision )?status|state');

export const isDate = anyOf('date|decision date|date decided|decided(?: on)?');

/** Facts about the document. */
export const isMetadata = anyOf(
  'status|date|decision date|deciders?|decision[- ]makers?|consulted|informed|authors?|reviewers?|tags',
  '(?:last )?(?:updated|modified|reviewed)|created|technical story|(?:approved|reviewed|decided) by',
  'super[sc]ede[sd](?:[ -]by)?|amend(?:s|ed by)|related(?: adrs?| to)?|see also|metadata',
);

export const isNumberedOption = (text: string): boolean =>
  /^(?:(?:option|alternative) (?:#?\d+|[a-e]|one|two|three|four)\b|the (?:first|second|third|fourth|last|final|other) (?:option|alternative)\b)/i.test(
    text,
  );

export const saysChosen = (text: string): boolean =>
  /(?<!not |n['’]t )\b(?:chosen?|selected|accepted|adopted|go(?:ing)? with|decided(?! against| not))\b/i.test(
    text,
  );

export const saysDismissed = (text: string): boolean =>
  /[([](?:rejected|super[sc]eded(?: by [^()[\]]{1,40})?|withdrawn|not chosen)[)\]]|^(?:rejected|super[sc]eded):/i.test(
    text,
  );

/** The heading of one option that lost. */
export const isRejectedOption = (text: string): boolean =>
  /[([](?:rejected|not chosen)[)\]]|^(?:rejected(?: option| alternative)?|alternative): |^why not \S/i.test(
    text,
  );

export const isWeighing = anyOf(
  `pros?(?: and | ?/ ?| vs.? )cons?\\b.*|pros|cons|advantages and disadvantages|(?:rationale|trade-?offs|drawbacks) and alternatives`,
);
