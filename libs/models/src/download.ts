import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ModelFile } from './catalogue';
import type { Hub } from './hub';

export interface Download {
  file: ModelFile;
  url: string;
  place: string;
  hub: Hub;
  /** How much of the file is on the disk. */
  onBytes: (total: number) => void;
}

const partOf = (place: string): string => `${place}.download`;

/** What an earlier download left to go on from. */
export const bytesKept = (place: string): number =>
  statSync(partOf(place), { throwIfNoEntry: false })?.size ?? 0;

/** Goes on from what is kept, for as long as each try gets further. One process at a time. */
export async function download(job: Download): Promise<void> {
  const { file, place } = job;
  const resumed = bytesKept(place) > 0;
  await mkdir(dirname(place), { recursive: true });
  for (let kept = bytesKept(place); kept < file.bytes; kept = bytesKept(place)) {
    try {
      await append(job, kept);
    } catch (error) {
      if (bytesKept(place) === kept) throw error;
      continue;
    }
    if (bytesKept(place) === kept) throw new Error(`${file.path} came too short`);
    break;
  }

  const hash = createHash('sha256');
  await pipeline(createReadStream(partOf(place), { highWaterMark: 1 << 20 }), hash);
  if (hash.digest('hex') === file.sha256) return rename(partOf(place), place);
  await rm(partOf(place));
  // What was kept may be the damaged part.
  if (resumed) return download(job);
  throw new Error(`${file.path} came with the wrong SHA-256`);
}

async function append({ file, url, place, hub, onBytes }: Download, kept: number): Promise<void> {
  const { status, headers, body } = await hub.get(url, kept);
  if ((status !== 200 && status !== 206) || body === null) throw new Error(`HTTP ${status} for ${file.path}`);
  const start = status === 206 ? Number(/^bytes (\d+)-/.exec(headers.get('content-range') ?? '')?.[1]) : 0;
  if (!(start <= kept)) throw new Error(`another range of ${file.path} came than was asked for`);

  const part = await open(partOf(place), 'a');
  try {
    let position = start;
    for await (const chunk of body as AsyncIterable<Uint8Array>) {
      await part.appendFile(chunk.subarray(Math.max(0, kept - position)));
      position += chunk.length;
      // An endless reply must not fill the disk.
      if (position > file.bytes) return;
      onBytes(Math.max(kept, position));
    }
  } finally {
    await part.close();
  }
}
