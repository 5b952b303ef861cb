import { rmSync } from 'node:fs';
import { addressOf, startDaemon } from './daemon';
import { temporaryFolder } from './processes';

export default async function setUp({ provide }) {
  const daemon = await startDaemon(temporaryFolder());
  provide('daemon', addressOf(daemon));
  return async () => {
    await daemon.stop();
    rmSync(daemon.data, { recursive: true });
  };
}
