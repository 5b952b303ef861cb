// mcp-memory-service from PyPI, with its defaults, in a home folder of its own.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MODEL_OPTIONS } from '../../../tools/eval/model-options';
import { freePort, launch, temporaryFolder } from '../../support/processes';
import { CACHE, outputOf } from '../../support/servers';
import { connect } from './timing';

export const PEER = 'mcp-memory-service 12.4';
const PREFIX = join(CACHE, 'mcp-memory-service-12.4');
const LOADS_EXTENSIONS = "import sqlite3; sqlite3.connect(':memory:').enable_load_extension(True)";

function install() {
  if (existsSync(join(PREFIX, 'bin/memory'))) return;
  console.error(`Installing ${PEER}...`);
  rmSync(PREFIX, { recursive: true, force: true });
  if (outputOf('python3', '-c', LOADS_EXTENSIONS) !== undefined)
    execFileSync('python3', ['-m', 'venv', PREFIX]);
  else execFileSync('micromamba', ['create', '-qy', '-p', PREFIX, '-c', 'conda-forge', 'python=3.12', 'pip']);
  execFileSync(join(PREFIX, 'bin/pip'), [
    'install',
    '-q',
    'mcp-memory-service[sqlite]==12.4.*',
    'tokenizers<1',
  ]);
}

/** It reads the very files of lorepool's MiniLM, which must have been downloaded. */
function copyModel(home) {
  const models = join(MODEL_OPTIONS.cacheFolder, 'Xenova');
  const weights = readdirSync(models, { recursive: true }).find((path) => path.endsWith('model.onnx'));
  const to = join(home, '.cache/mcp_memory/onnx_models/all-MiniLM-L6-v2/onnx');
  cpSync(join(models, weights), join(to, 'model.onnx'));
  cpSync(join(models, dirname(weights), '../tokenizer.json'), join(to, 'tokenizer.json'));
}

export async function startPeer(texts) {
  install();
  const [home, port] = [temporaryFolder(), await freePort()];
  copyModel(home);
  const env = { PATH: process.env.PATH, HOME: home, HF_HUB_OFFLINE: '1' };
  const server = launch(
    join(PREFIX, 'bin/memory'),
    ['server', '--streamable-http', '--sse-host', '127.0.0.1', '--sse-port', String(port)],
    { cwd: home, env: { ...env, MCP_MEMORY_USE_ONNX: '1', MCP_MDNS_ENABLED: 'false' } },
  );
  const stop = async () => {
    await server.stop('SIGKILL');
    rmSync(home, { recursive: true });
  };
  try {
    await server.waitFor(/Uvicorn running/);
    const call = await connect(`http://127.0.0.1:${port}/mcp`);
    const say = async (tool, input, expected) => {
      const [{ text }] = (await call(tool, input)).content;
      if (!expected.test(text)) throw new Error(`${PEER} answered ${tool} with: ${text.slice(0, 300)}`);
      return text;
    };
    // With a conversation's id it stores a text that is like another, and so holds the same memories.
    const store = (content) =>
      say('memory_store', { content, conversation_id: 'bench' }, /stored successfully/i);
    for (const text of texts) await store(text);
    return {
      recall: (query) => say('memory_search', { query, limit: 10 }, /Found 10 memories/),
      // It refuses a few as too similar, and sooner than it stores one.
      remember: (content) =>
        say('memory_store', { content }, /stored successfully/i).catch((error) => {
          if (!/semantically similar/.test(error.message)) throw error;
        }),
      rememberUnchecked: store,
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
