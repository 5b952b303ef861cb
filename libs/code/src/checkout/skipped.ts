import ignore from 'ignore';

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

const patterns = (list: string): ignore.Ignore => ignore().add(list.split(/\s+/));
const SETTINGS = ['json', 'yml', 'yaml', 'toml', 'ini', 'cfg', 'conf', 'properties', 'xml', 'txt', 'csv'];
const SECRET_STEMS = [
  '*credentials',
  'secret',
  '*secrets',
  'secrets.*',
  'client_secret*',
  '*service?account*key*',
  'passwords',
];

/** By name, in the syntax of .gitignore. */
const BY_NAME: [Reason, ignore.Ignore][] = [
  [
    'secret',
    patterns(`.env .env.* .env-* *.env .envrc .dev.vars .secrets *.secret *.token
      *.pem *.key *.p8 *.p12 *.pfx *.jks *.keystore *.ppk *.gpg *.kdbx id_rsa* id_dsa* id_ecdsa* id_ed25519*
      .ssh/ .aws/ .gnupg/ .kube/ kubeconfig *.kubeconfig **/.docker/config.json .dockercfg service-account*.json
      .npmrc .pypirc .netrc _netrc .pgpass .my.cnf .htpasswd .git-credentials .vault-token *.tfvars *.tfstate *.tfstate.*
      credentials !credentials/ !.env/`).add(
      SECRET_STEMS.flatMap((stem) => SETTINGS.map((type) => `${stem}.${type}`)),
    ),
  ],
  [
    'lockfile',
    patterns(
      '*.lock *.lockb *.lockfile *-lock.json *-lock.yaml *.lock.json *.lock.hcl npm-shrinkwrap.json go.sum go.work.sum',
    ),
  ],
  ['dependency', patterns('node_modules/ bower_components/ site-packages/ .venv/ __pycache__/ .yarn/')],
  ['minified', patterns('*.min.js *.min.mjs *.min.css *.js.map *.mjs.map *.ts.map *.css.map')],
  // These may consist of printable characters.
  ['binary', patterns('*.pdf *.svg *.eps')],
];

/** A folder's path ends with a slash. */
export function reasonByName(path: string): Reason | undefined {
  // `ignore` refuses what it takes for a path that leaves the folder.
  if (/\p{Cc}/u.test(path) || !ignore.isPathValid(path)) return 'odd name';
  return BY_NAME.find(([, names]) => names.ignores(path))?.[0];
}
