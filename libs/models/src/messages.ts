/** One text to embed, or two to judge in this order. */
export type ModelRequest = [text: string] | [first: string, second: string];

/** A vector, or the log odds of a contradiction as its only number. The first reply just says "loaded". */
export type ModelReply = { output: Float32Array } | { error: string };
