export type Reason =
  | 'secret'
  | 'lockfile'
  | 'dependency'
  | 'binary'
  | 'minified'
  | 'too large'
  | 'not UTF-8'
  | 'link'
  | 'submodule'
  | 'unreadable'
  | 'odd name';

export interface Skipped {
  path: string;
  reason: Reason;
}

const SETTINGS = '{json,yml,yaml,toml,ini,cfg,conf,properties,xml,txt,csv}';

/** Any file or folder with one of these names; with a slash, only a folder. One expression, as every path is held to it. */
function named(globs: string): RegExp {
  const signs: Record<string, string> = {
    '*': '[^/]*',
    '?': '[^/]',
    '.': '\\.',
    '{': '(?:',
    ',': '|',
    '}': ')',
  };
  const names = globs.split(/\s+/).map((glob) => glob.replace(/[*?.{,}]/g, (sign) => signs[sign] ?? sign));
  return new RegExp(`(?:^|/)(?:${names.join('|')})(?:(?<=/)|/|$)`, 'i');
}

const BY_NAME: [Reason, RegExp][] = [
  // A folder with one of these names holds code.
  ['secret', /(?:^|\/)(?:credentials|\.env)$/i],
  [
    'secret',
    named(`.env.* .env-* ?*.env .envrc .dev.vars .secrets *.secret *.token
      *.{pem,key,p8,p12,pfx,jks,keystore,ppk,gpg,kdbx} id_{rsa,dsa,ecdsa,ed25519}*
      .ssh/ .aws/ .gnupg/ .kube/ kubeconfig *.kubeconfig .docker/config.json .dockercfg service-account*.json
      .npmrc .pypirc .netrc _netrc .pgpass .my.cnf .htpasswd .git-credentials .vault-token *.tfvars *.tfvars.json *.tfstate *.tfstate.*
      {*credentials,secret,*secrets,secrets.*,client_secret*,*service?account*key*,passwords}.${SETTINGS}`),
  ],
  [
    'lockfile',
    named(
      '*.{lock,lockb,lockfile} *-lock.{json,yaml} *.lock.{json,hcl} npm-shrinkwrap.json go.sum go.work.sum',
    ),
  ],
  ['dependency', named('node_modules/ bower_components/ site-packages/ .venv/ __pycache__/ .yarn/')],
  ['minified', named('*.min.{js,mjs,css} *.{js,mjs,ts,css}.map')],
  // These may consist of printable characters.
  ['binary', named('*.{pdf,svg,eps}')],
];

/** A folder's path ends with a slash. */
export function reasonByName(path: string): Reason | undefined {
  if (/\p{Cc}|^\.*\/|^\.+$/u.test(path)) return 'odd name';
  return BY_NAME.find(([, names]) => names.test(path))?.[0];
}
