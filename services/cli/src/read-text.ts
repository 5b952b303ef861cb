import { LIMITS, LoreError } from '@lorepool/contract/light';

/** The argument itself, or standard input for `-`. */
export async function readText(argument: string): Promise<string> {
  if (argument !== '-') return argument;

  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    // UTF-16 takes up to twice the bytes; the daemon applies the exact limit.
    if (size > 2 * LIMITS.textBytes + 2) {
      throw new LoreError('too_large', `Standard input is longer than ${LIMITS.textBytes / 1024} KB.`, {
        hint: 'Split it into shorter statements, one decision or fact each.',
      });
    }
  }
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js');
  const text = legacyHookDecode(Buffer.concat(chunks));
  if (!text.includes('\uFFFD')) return text.replaceAll('\r\n', '\n').trim();
  throw new LoreError('invalid_input', 'Standard input is neither UTF-8 nor UTF-16 with a BOM.', {
    hint: 'Save it as UTF-8: any other encoding would be a guess.',
  });
}
