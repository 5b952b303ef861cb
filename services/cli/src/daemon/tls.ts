import { createPrivateKey, X509Certificate, type KeyObject } from 'node:crypto';
import { createSecureContext } from 'node:tls';
import { describeError, LoreError, type Log } from '@lorepool/contract/light';
import { covers, readCertificates, readPem, toPem } from './certificates';
import type { Settings } from './settings';

export interface Tls {
  cert: string;
  key: string;
}

/** A setting's name, and the file that it gives. */
type Named = [flag: string, file: string | undefined];

/** Refuses a certificate and key with which no client could connect. */
export async function loadTls({ tlsCert, tlsKey, publicUrl }: Settings, log: Log): Promise<Tls | undefined> {
  const tls = await loadKeyPair(['--tls-cert', tlsCert], ['--tls-key', tlsKey]);
  if (tls === undefined) return undefined;
  // Only warnings, as a proxy may stand in front.
  if (publicUrl?.startsWith('http:'))
    log('--public-url starts with http://, but this daemon speaks only https.');
  else if (publicUrl !== undefined && !covers(new X509Certificate(tls.cert), publicUrl))
    log(
      `The certificate is not for ${new URL(publicUrl).hostname}, so clients that use --public-url will refuse it.`,
    );
  return tls;
}

/** The daemon's own certificate and key, as a server or as a client. */
export async function loadKeyPair(
  [certFlag, certFile]: Named,
  [keyFlag, keyFile]: Named,
): Promise<Tls | undefined> {
  if (!certFile && !keyFile) return undefined;
  if (!certFile || !keyFile) {
    throw new LoreError(
      'setup',
      certFile ? `${certFlag} needs ${keyFlag}.` : `${keyFlag} needs ${certFlag}.`,
      {
        hint: 'Give both, or neither.',
      },
    );
  }
  const chain = await readCertificates(certFlag, certFile);
  const [own] = chain;
  const key = await readKey(keyFlag, keyFile);
  if (!own.checkPrivateKey(key)) {
    throw new LoreError(
      'setup',
      `${keyFlag}: ${keyFile} is not the key of the first certificate in ${certFile}.`,
      {
        hint: "Give the key that it was made with, and put the daemon's own certificate before its CA's.",
      },
    );
  }
  if (Date.now() < Date.parse(own.validFrom) || Date.parse(own.validTo) < Date.now()) {
    throw new LoreError('setup', `${certFlag}: it is valid only from ${own.validFrom} to ${own.validTo}.`, {
      hint: "Renew it, or correct this machine's clock.",
    });
  }
  return usable(certFlag, {
    cert: toPem(chain),
    key: key.export({ type: 'pkcs8', format: 'pem' }).toString(),
  });
}

async function readKey(flag: string, file: string): Promise<KeyObject> {
  const pem = await readPem(flag, file);
  if (/^(?:-----BEGIN |Proc-Type: 4,)ENCRYPTED/m.test(pem)) {
    throw new LoreError('setup', `${flag}: ${file} is locked with a passphrase.`, {
      hint: 'Make a copy without one, with `openssl pkey -in FILE -out COPY`, that only this user can read.',
    });
  }
  try {
    return createPrivateKey(pem);
  } catch (cause) {
    throw new LoreError('setup', `${flag}: ${file} holds no PEM private key.`, {
      hint: 'Give a file with "PRIVATE KEY-----" in it.',
      cause,
    });
  }
}

function usable(flag: string, tls: Tls): Tls {
  try {
    createSecureContext(tls);
    return tls;
  } catch (cause) {
    throw new LoreError('setup', `${flag}: it cannot be used: ${describeError(cause)}.`, {
      hint: 'Make one with a stronger key or digest.',
      cause,
    });
  }
}
