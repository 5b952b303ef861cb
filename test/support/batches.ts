import { createHash } from 'node:crypto';
import { expect } from 'vitest';

/** Opens a batch with these files, each a list of texts or items. */
export async function upload({ call }, pool, files, options = {}) {
  const { id } = await call('import_start', { pool, source: 'handbook', ...options });
  const { wanted } = await call('import_upload', {
    id,
    files: Object.entries(files).map(([path, items]) => ({
      path,
      state: 'read',
      hash: createHash('sha256').update(JSON.stringify(items)).digest('hex'),
    })),
  });
  const items = wanted.flatMap((path) =>
    files[path].map((item, position) => ({
      path,
      position,
      line: position + 1,
      kind: 'note',
      ...(typeof item === 'string' ? { text: item } : item),
    })),
  );
  await call('import_upload', { id, items });
  return id;
}

/** The batch, once it no longer runs. */
export async function settled({ call }, { batch }) {
  if (batch.status !== 'running') return batch;
  const current = async () => (await call('import_get', { id: batch.id })).batch;
  await expect.poll(async () => (await current()).status).not.toBe('running');
  return current();
}

export async function importFiles(person, pool, files, options) {
  const id = await upload(person, pool, files, options);
  return settled(person, await person.call('import_run', { id, prune: true }));
}
