import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** A private CA, a server at 127.0.0.1 and a client that it signed, and a CA that signed neither. */
export function makeCertificates(folder) {
  function make(name, ...more) {
    const [cert, key] = [join(folder, `${name}.pem`), join(folder, `${name}.key`)];
    const request = ['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];
    execFileSync('openssl', [...request, '-subj', `/CN=${name}`, '-keyout', key, '-out', cert, ...more], {
      stdio: 'pipe',
    });
    return { cert, key };
  }
  const ca = make('ca');
  const signed = ['-CA', ca.cert, '-CAkey', ca.key];
  return {
    ca: ca.cert,
    otherCa: make('other').cert,
    server: make('server', ...signed, '-addext', 'subjectAltName=IP:127.0.0.1'),
    client: make('client', ...signed),
  };
}
