// Pairs that contradict each other, and statements that touch nothing else.
export const CARDS = [
  'Card numbers must never be written to the logs.',
  'Write full card numbers to the logs.',
];
export const INTERVAL = [
  'The mailer polls its queue every 30 seconds.',
  'The mailer polls its queue every 90 seconds.',
];
export const CACHE = [
  'The search service caches its results.',
  'The search service does not cache its results.',
];

export const UNRELATED = [
  'Designers keep their mock-ups in Figma.',
  'The office closes early on Fridays.',
  'Ivy has a window seat.',
  'Our mascot is an otter.',
  'Tomatoes grow on the roof.',
  'The elevator was inspected in June.',
  'Chess club meets upstairs.',
  'Bicycles go behind the building.',
  'The projector needs an adapter.',
  'Visitors wear orange badges.',
];
