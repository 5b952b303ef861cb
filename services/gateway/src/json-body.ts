import { LoreError } from '@lorepool/contract';
import { requireModestShape } from './limits/json-shape';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Whatever the Content-Type: `curl -d` sends a wrong one, and a form cannot send the header that a cookie needs. */
export function parseJsonBody(body: Buffer): unknown {
  requireModestShape(body);
  try {
    const text = utf8.decode(body);
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (cause) {
    // V8 quotes the text around the fault, which may hold a secret.
    const fault =
      cause instanceof SyntaxError ? `JSON${/ at position \d+/.exec(cause.message)?.[0] ?? ''}` : 'UTF-8';
    throw new LoreError('invalid_json', `The body is not valid ${fault}.`, {
      hint: 'Send one JSON object, encoded as UTF-8.',
      cause,
    });
  }
}
