// A process of its own, not a thread: ending a thread during inference aborts its whole process.
import { availableParallelism } from 'node:os';
import {
  AutoModelForSequenceClassification,
  AutoTokenizer,
  env,
  pipeline,
  type Tensor,
} from '@huggingface/transformers';
import { describeError } from '@lorepool/contract/light';
import type { ModelReply, ModelRequest } from './messages';

type Model = (request: ModelRequest) => Promise<Float32Array>;

/** The graph's position table ends here. */
const JUDGE_TOKENS = 128;

const [task, folder = '', modelId] = process.argv.slice(2);
env.allowRemoteModels = false;
env.useFSCache = false;

async function loadEmbedder(): Promise<Model> {
  const extract = await pipeline('feature-extraction', folder, {
    dtype: 'fp32',
    session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 },
  });
  return async ([text]) => (await extract(text, { pooling: 'mean', normalize: true })).data as Float32Array;
}

async function loadJudge(): Promise<Model> {
  // Half of the cores stay free for queries and the database.
  const threads = Math.min(4, Math.max(1, availableParallelism() >> 1));

  const model = await AutoModelForSequenceClassification.from_pretrained(folder, {
    dtype: 'fp32',
    model_file_name: modelId,
    session_options: { intraOpNumThreads: threads, interOpNumThreads: 1 },
  });
  // After the graph, so that its memory does not add to the peak of preparing that.
  const tokenizer = await AutoTokenizer.from_pretrained(folder);
  return async ([first, second]) => {
    const tokens = tokenizer(first, { text_pair: second, truncation: true, max_length: JUDGE_TOKENS });
    const { logits } = (await model(tokens)) as { logits: Tensor };
    // Only this one number is trained: the two other classes no longer mean anything apart.
    const [entailment = 0, neutral = 0, contradiction = 0] = logits.data as Float32Array;
    return Float32Array.of(contradiction - Math.log(Math.exp(entailment) + Math.exp(neutral)));
  };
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
// Ctrl+C reaches the whole group; the daemon ends this process when it is done with it.
process.on('SIGINT', () => undefined);

const loading = task === 'judge' ? loadJudge() : loadEmbedder();
process.on('message', (request: ModelRequest) => reply(loading.then((model) => model(request))));
reply(loading.then(() => new Float32Array()));
