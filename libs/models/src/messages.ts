import type { EmbedderName, Reader } from '@lorepool/contract/light';

export type WorkerTask = EmbedderName | 'judge';

/** One text to embed, or two to judge in this order. */
export type ModelRequest = [text: string] | [first: string, second: string, reader: Reader];

/** A vector, or the judge's reading. The first reply just says "loaded". */
export type ModelReply = { output: Float32Array } | { error: string };
