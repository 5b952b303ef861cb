// One bundle with no runtime dependencies: onnxruntime-node's install script downloads CUDA, and a
// package cannot turn that off for its users.
import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { GRAMMARS } from '../libs/code/src/languages';
import { buildInstaller } from './build-installer';
import { buildPages } from './build-pages';
import { licenceNotices, readManifest } from './licence-notices';

const NOT_NEEDED =
  /DirectML|dxcompiler|dxil|libonnxruntime\.1\.\d+\.\d+\.dylib|win32.arm64|onnxruntime-node.script|prebuilds.(?:android|ios)|\.(?:map|bare)$/;
const OTHER_GRAMMAR = new RegExp(`tree-sitter-(?!(?:${GRAMMARS.join('|')})\\.)[\\w-]+\\.wasm$`);

interface Installed {
  name: string;
  folder: string;
}

/** The copy of a package that code in `from` would load. */
function installed(name: string, from: string): Installed {
  const searched = createRequire(resolve(from, 'package.json')).resolve.paths(name) ?? [];
  const folder = searched.map((path) => join(path, name)).find(existsSync);
  if (folder === undefined) throw new Error(`${name} is not installed. Run npm ci.`);
  return { name, folder };
}

function withDependencies(root: Installed): Installed[] {
  const names = Object.keys(readManifest(root.folder).dependencies ?? {});
  return [root, ...names.flatMap((name) => withDependencies(installed(name, root.folder)))];
}

const runtime = installed('onnxruntime-node', 'libs/models');
/** These load binaries or WebAssembly from their own folders, so they are copied and not bundled. */
const copied = [
  runtime,
  installed('onnxruntime-common', runtime.folder),
  installed('@electric-sql/pglite', 'libs/store'),
  installed('@electric-sql/pglite-pgvector', 'libs/store'),
  installed('@vscode/tree-sitter-wasm', 'libs/code'),
  ...withDependencies(installed('fs-native-extensions', 'libs/store')),
];

// The first `npx lorepool` in a clone runs `prepare`, which must not replace the files of a running daemon.
const byNpx = process.env.npm_command === 'exec' && process.env.npm_lifecycle_event === 'prepare';
if (byNpx && existsSync('dist/cli.js')) process.exit();

rmSync('dist', { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: {
    cli: 'services/cli/src/cli.ts',
    'capture-worker': 'libs/hooks/src/capture-worker.ts',
    'model-worker': 'libs/models/src/model-worker.ts',
    'pglite-worker': 'libs/store/src/embedded/pglite-worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  metafile: true,
  logLevel: 'warning',
  external: [...copied.map(({ name }) => name), 'pg-native'],
  alias: { sharp: './tools/no-sharp.ts' },
  banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
});

const otherInputs = [...(await buildPages()), ...(await buildInstaller())];

for (const { name, folder } of copied) {
  const filter = (path: string): boolean =>
    !NOT_NEEDED.test(path) &&
    !OTHER_GRAMMAR.test(path) &&
    !path.slice(folder.length).includes('node_modules');
  cpSync(folder, join('dist/node_modules', name), { recursive: true, filter });
}
cpSync('libs/models/trained', 'dist/trained', { recursive: true });
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  licenceNotices(
    [...Object.keys(metafile.inputs), ...otherInputs, ...copied.map(({ folder }) => folder)],
    [readFileSync('libs/code/GRAMMAR-NOTICES.txt', 'utf8')],
  ),
);
chmodSync('dist/cli.js', 0o755);
