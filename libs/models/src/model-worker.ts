// A process of its own, not a thread: ending a thread during inference aborts its whole process.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { AutoTokenizer, env, pipeline } from '@huggingface/transformers';
import { describeError } from '@lorepool/contract/light';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { prepareWeights } from './prepare-weights';
import type { ModelReply, ModelRequest, WorkerTask } from './messages';

type Model = (request: ModelRequest) => Promise<Float32Array>;

// The graphs' position tables end here.
const JUDGE_TOKENS = 192;
const MPNET_TOKENS = 256;

// An embedder's folder and id, or the screener's and then the judge's.
const [task, folder = '', modelId = '', judgeFolder = '', judgeId = ''] = process.argv.slice(2);
env.allowRemoteModels = false;
env.useFSCache = false;

async function loadMiniLm(): Promise<Model> {
  const extract = await pipeline('feature-extraction', folder, {
    dtype: 'fp32',
    session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 },
  });
  return async ([text]) => (await extract(text, { pooling: 'mean', normalize: true })).data as Float32Array;
}

async function loadMpnet(): Promise<Model> {
  await prepareWeights(join(folder, 'onnx'), modelId);
  const [session, tokenizer] = [await open(folder, modelId, 1), await AutoTokenizer.from_pretrained(folder)];
  return async ([text]) => {
    const { embedding } = await session.run(inputOf(within(MPNET_TOKENS, tokenizer.encode(text))));
    return embedding?.data as Float32Array;
  };
}

async function loadJudge(): Promise<Model> {
  // Half of the cores stay free for queries and the database.
  const threads = Math.min(4, Math.max(1, availableParallelism() >> 1));

  // Before anything is loaded, whose memory would add to the peak of preparing.
  await prepareWeights(join(judgeFolder, 'onnx'), judgeId);
  await prepareWeights(join(folder, 'onnx'), modelId);
  const sessions = {
    judge: await open(judgeFolder, judgeId, threads),
    screener: await open(folder, modelId, threads),
  };
  const tokenizer = await AutoTokenizer.from_pretrained(folder);
  return async ([first, second = '', reader = 'judge']) => {
    const ids = pairWithin(JUDGE_TOKENS, tokenizer.encode(first), tokenizer.encode(second).slice(1));
    const { reading } = await sessions[reader].run(inputOf(ids));
    return reading?.data as Float32Array;
  };
}

function open(from: string, id: string, threads: number): Promise<InferenceSession> {
  const options = { intraOpNumThreads: threads, interOpNumThreads: 1 };
  return InferenceSession.create(join(from, 'onnx', `${id}.read.onnx`), options);
}

function inputOf(ids: number[]): Record<string, Tensor> {
  return { input_ids: new Tensor('int64', ids, [1, ids.length]) };
}

/** Shortens the longer side first, as in training. */
function pairWithin(limit: number, first: number[], second: number[]): number[] {
  const roomBeside = (other: number[]): number => Math.max(limit / 2, limit - other.length);
  return [...within(roomBeside(second), first), ...within(roomBeside(first), second)];
}

/** Keeps the separator at the end. */
function within(room: number, ids: number[]): number[] {
  return ids.length <= room ? ids : [...ids.slice(0, room - 1), ...ids.slice(-1)];
}

function reply(work: Promise<Float32Array>): void {
  void work
    .then(
      (output): ModelReply => ({ output }),
      (error: unknown): ModelReply => ({ error: describeError(error) }),
    )
    .then((message) => process.send?.(message, undefined, undefined, () => undefined));
}

process.on('disconnect', () => process.exit());
// These reach the whole group. The daemon needs this process while it drains, and then ends it.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);

const loading = { minilm: loadMiniLm, mpnet: loadMpnet, judge: loadJudge }[task as WorkerTask]();
process.on('message', (request: ModelRequest) => reply(loading.then((model) => model(request))));
reply(loading.then(() => new Float32Array()));
