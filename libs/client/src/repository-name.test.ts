import { expect, test } from 'vitest';
import { nameOfRemote } from './repository-name';

test.for([
  ['git@github.com:Acme/Shop.git', 'github.com/acme/shop'],
  ['https://github.com/acme/shop', 'github.com/acme/shop'],
  ['https://ana:p@ss/word@github.com/acme/shop.git/', 'github.com/acme/shop'],
  ['https://github.com/acme/shop.git?token=secret', 'github.com/acme/shop'],
  ['ssh://git@ssh.github.com:443/acme/shop.git', 'github.com/acme/shop'],
  ['git@gitlab.example.com:/acme/web/shop.git', 'gitlab.example.com/acme/web/shop'],
  ['git@ssh.dev.azure.com:v3/acme/web/shop', 'dev.azure.com/acme/web/shop'],
  ['https://acme@dev.azure.com/acme/web/_git/shop', 'dev.azure.com/acme/web/shop'],
  ['https://git.example.com/scm/web/shop.git', 'git.example.com/web/shop'],
  ['ssh://git@git.example.com:7999/web/shop.git', 'git.example.com/web/shop'],
  ['/srv/git/shop.git', 'shop'],
  ['/srv/shop/.', 'shop'],
  ['file:///srv/shop/.git', 'shop'],
  ['C:\\work\\shop', 'shop'],
])('%s is named %s', ([url, name]) => {
  expect(nameOfRemote(url)).toBe(name);
});
