import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, launch, temporaryFolder } from './processes';

/** Runs the text that `site` makes, as nginx would from its conf.d. */
export async function startNginx(program, site, port = undefined) {
  const [folder, listening] = [temporaryFolder(), port ?? (await freePort())];
  // Its workers run as nobody.
  chmodSync(folder, 0o755);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${join(folder, kind)};`,
  );
  const accessLog = join(folder, 'access.log');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; pid ${join(folder, 'pid')}; error_log stderr notice; events {}
     http { access_log ${accessLog}; ${temporary.join(' ')}\n${site(`127.0.0.1:${listening}`, accessLog)} }`,
  );
  const nginx = launch(program, ['-e', 'stderr', '-c', join(folder, 'nginx.conf')]);
  await nginx.waitFor(/start worker process \d+/);
  return {
    port: listening,
    accessLog,
    stop: () => nginx.stop().then(() => rmSync(folder, { recursive: true })),
  };
}
