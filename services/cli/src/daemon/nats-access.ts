import type { NatsAccess } from '@lorepool/bus';
import { LoreError } from '@lorepool/contract/light';
import { readCertificates, toPem } from './certificates';
import { readSecret } from './secret-file';
import type { NatsSettings } from './server-options';
import { loadKeyPair } from './tls';

/** Reads the files that the flags name. */
export async function natsAccessOf(settings: NatsSettings): Promise<NatsAccess> {
  const { natsUrl, natsPasswordFile, natsCreds, natsCa, natsCert, natsKey } = settings;
  if (
    natsUrl === undefined &&
    (natsPasswordFile ?? natsCreds ?? natsCa ?? natsCert ?? natsKey) !== undefined
  ) {
    throw new LoreError('setup', 'Credentials or certificates for NATS need --nats-url.', {
      hint: 'Give it too, or leave them out for the in-process bus.',
    });
  }
  const ca = natsCa && toPem(await readCertificates('--nats-ca', natsCa));
  const client = await loadKeyPair(['--nats-cert', natsCert], ['--nats-key', natsKey]);
  return {
    natsPassword: natsPasswordFile && (await readSecret('--nats-password-file', natsPasswordFile)),
    natsIdentity: natsCreds && (await readSecret('--nats-creds', natsCreds)),
    natsTls: ca || client ? { ca, ...client } : undefined,
  };
}
