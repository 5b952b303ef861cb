import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InferenceSession } from 'onnxruntime-node';
import { preparedWeightsIn } from './layout';
import { hashOf, writeWhole } from './whole-files';

/**
 * Merges any adapter into the publisher's weights and rounds them to integers, once for each model.
 * Its graph reads the result by offset: the outputs of `prepare`, end to end.
 */
export async function prepareWeights(folder: string, id: string): Promise<void> {
  const file = preparedWeightsIn(folder, id);
  const expected = await readFile(`${file}.sha256`, 'utf8').catch(() => '');
  if ((await hashOf(file)) === expected) return;

  const session = await InferenceSession.create(join(folder, `${id}.prepare.onnx`), {
    // Folded as constants, every step's tensor would be in memory at once.
    graphOptimizationLevel: 'disabled',
    enableCpuMemArena: false,
    intraOpNumThreads: 1,
  });
  const outputs = await session.run({});
  const tensors = session.outputNames.map((name) => outputs[name]?.data as Int8Array | Float32Array);
  await writeWhole(file, (part) => writeFile(part, tensors));
  await writeWhole(`${file}.sha256`, async (part) => writeFile(part, (await hashOf(file)) ?? ''));
  await session.release();
}
