import { LoreError } from '@lorepool/contract/light';
import { readCertificates } from './certificates';
import { readSecret } from './secret-file';
import type { DatabaseSettings } from './server-options';
import { requireUrl } from './settings';
import { loadKeyPair } from './tls';

/** The driver checks the certificate and the name under each of these, and warns of it over many lines. */
const VERIFYING_MODES = ['prefer', 'require', 'verify-ca'];
const SSL_MODES = ['disable', 'no-verify', ...VERIFYING_MODES, 'verify-full'];

/** The URL to open, with its password. A file that it names is read now, or the driver would report an outage. */
export async function databaseUrlOf({
  databaseUrl,
  databasePasswordFile,
}: DatabaseSettings): Promise<string | undefined> {
  if (databaseUrl === undefined) {
    // A secret that failed to render must not start an empty daemon.
    if (process.env.LOREPOOL_DATABASE_URL !== undefined) {
      throw new LoreError('setup', 'LOREPOOL_DATABASE_URL is empty.', {
        hint: 'Give it a URL, or unset it for the embedded database.',
      });
    }
    if (databasePasswordFile === undefined) return undefined;
    throw new LoreError('setup', '--database-password-file needs --database-url.', {
      hint: 'Give both, or neither for the embedded database.',
    });
  }
  requireUrl('--database-url', databaseUrl, ['postgres', 'postgresql']);
  const url = new URL(databaseUrl);
  const query = url.searchParams;

  const mode = query.get('sslmode') ?? 'disable';
  if (!SSL_MODES.includes(mode)) {
    throw new LoreError('setup', '--database-url has an unknown sslmode.', {
      hint: `Choose one of: ${SSL_MODES.join(', ')}.`,
    });
  }
  if (VERIFYING_MODES.includes(mode) && !query.has('uselibpqcompat')) query.set('sslmode', 'verify-full');

  const [ca, cert, key] = ['sslrootcert', 'sslcert', 'sslkey'].map((name) => query.get(name) ?? undefined);
  if (ca !== undefined) await readCertificates('sslrootcert in --database-url', ca);
  await loadKeyPair(['sslcert in --database-url', cert], ['sslkey in --database-url', key]);

  // In the query, where a URL for a socket can have one too.
  if (databasePasswordFile !== undefined)
    query.set('password', await readSecret('--database-password-file', databasePasswordFile));
  return url.href;
}
