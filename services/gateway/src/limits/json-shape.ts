// JSON.parse takes seconds and a gigabyte for 16 MB of brackets, so their number is checked first.
import { LIMITS, LoreError } from '@lorepool/contract';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, OPEN_OBJECT, CLOSE_LIST, CLOSE_OBJECT] = Buffer.from('"\\,[{]}');
const NAME_BYTES = 64;

/** What is no JSON at all is left for the parser to refuse. */
export function requireModestShape(body: Buffer): void {
  let [depth, values, fieldAt] = [0, 0, 0];
  for (let at = 0; at < body.length; at++) {
    const byte = body[at];
    if (byte === QUOTE) {
      if (depth === 1) fieldAt = at + 1;
      for (at++; at < body.length && body[at] !== QUOTE; at++) if (body[at] === BACKSLASH) at++;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      depth--;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT || byte === COMMA) {
      if (byte !== COMMA && ++depth > LIMITS.nesting) throw tooDeep(body, fieldAt);
      if (++values > LIMITS.bodyValues) throw tooWide();
    }
  }
}

function tooDeep(body: Buffer, fieldAt: number): LoreError {
  const field = /^\w+(?=")/.exec(body.toString('latin1', fieldAt, fieldAt + NAME_BYTES))?.[0] ?? 'input';
  return new LoreError('invalid_input', `${field}: is nested more than ${LIMITS.nesting} levels deep.`, {
    hint: 'No operation takes that. GET /openapi.json has the fields of each.',
  });
}

function tooWide(): LoreError {
  return new LoreError('too_large', `The request holds more than ${LIMITS.bodyValues} values.`, {
    hint: 'Nothing was stored. Send fewer items in one call.',
  });
}
