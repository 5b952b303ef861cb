import { createClient, isSameDaemon, savedConnection } from '@lorepool/client';
import type { Client, ClientOptions, Connection } from '@lorepool/client';
import { DEFAULT_PORT, LoreError } from '@lorepool/contract/light';
import type { Command } from 'commander';
import { localAdminToken, localDaemon } from './daemon/local-daemon';
import { setting } from './folders';

export type Credentials = Connection & ClientOptions;
type Address = Omit<Credentials, 'token'>;

const DEFAULT_URL = `http://127.0.0.1:${DEFAULT_PORT}`;

/** Most agents' shells have no terminal, and an agent must not become its person, or the admin, by accident. */
export const atTerminal = (): boolean => process.stdin.isTTY || process.stdout.isTTY;

export const daemonUrl = (command: Command): string => credentials(command).url;

/** News is told once, so only a command that prints a result's notices may take it. */
export function connect(command: Command, { printsNews = false } = {}): Client {
  return clientFor({ ...credentials(command), news: printsNews ? undefined : false });
}

export const clientFor = ({ url, token, ...trust }: Credentials): Client => createClient(url, token, trust);

/** An agent that has a token of its own must not become the admin through a variable that it inherited. */
export function wantsAdmin(command: Command): boolean {
  if (command.optsWithGlobals<{ admin?: boolean }>().admin !== true) return false;
  if (command.getOptionValueSourceWithGlobals('admin') !== 'env') return true;
  return tokenSetting() === undefined && (atTerminal() || savedConnection('agent') === undefined);
}

/** The environment; else, at a terminal, the saved login or the local admin token; else the saved agent token. */
export function credentials(command: Command): Credentials {
  const { data } = command.optsWithGlobals<{ data: string }>();
  const url = urlSetting();
  if (wantsAdmin(command)) return requireLocalAdmin(data, url);

  // Naming a data folder is naming its daemon, so the team's never stands in for it.
  const namesData = command.getOptionValueSourceWithGlobals('data') === 'cli';
  const wanted = url ?? (namesData ? localDaemon(data)?.url : undefined);
  const isMissing = namesData && wanted === undefined;

  const token = tokenSetting();
  if (token !== undefined) return { ...addressOf(data, isMissing ? DEFAULT_URL : url), token };
  if (isMissing) throw noToken(data);

  const login = (): Credentials | undefined => savedConnection('login');
  const local = (): Credentials | undefined => localAdmin(data);
  const personal = namesData ? [local, login] : [login, local];
  let elsewhere: string | undefined;
  for (const source of [...(atTerminal() ? personal : []), () => savedConnection('agent')]) {
    const found = source();
    if (found && (wanted === undefined || isSameDaemon(wanted, found.url))) return found;
    elsewhere ??= found?.url;
  }
  throw elsewhere === undefined || url === undefined ? noToken(data) : sentOnlyTo(elsewhere, 'A saved token');
}

/** Where a token that was not saved goes, and which certificate is trusted there. */
export function addressOf(data: string, url = urlSetting()): Address {
  for (const source of [
    () => localDaemon(data),
    () => savedConnection('login'),
    () => savedConnection('agent'),
  ]) {
    const known: Address | undefined = source();
    if (known && (url === undefined || isSameDaemon(url, known.url)))
      return { url: url ?? known.url, ca: known.ca, pinned: known.pinned };
  }
  return { url: url ?? DEFAULT_URL };
}

function urlSetting(): string | undefined {
  const url = setting('LOREPOOL_URL');
  return url && checkedUrl('LOREPOOL_URL', url);
}

export function checkedUrl(what: string, url: string): string {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url;
  throw new LoreError('setup', `${what} is not an http or https address.`, {
    hint: `Give it as ${DEFAULT_URL} or https://lorepool.example.com.`,
  });
}

function tokenSetting(): string | undefined {
  const token = setting('LOREPOOL_TOKEN');
  if (token === undefined || /^[\x21-\x7e]+$/.test(token)) return token;
  throw new LoreError('setup', 'LOREPOOL_TOKEN holds more than a token.', {
    hint: 'Set it to the one word that starts with lore_.',
  });
}

function localAdmin(data: string): Credentials | undefined {
  const [daemon, token] = [localDaemon(data), localAdminToken(data)];
  return daemon && token !== undefined ? { ...daemon, token } : undefined;
}

function requireLocalAdmin(data: string, url: string | undefined): Credentials {
  const local = localAdmin(data);
  if (local === undefined) throw noLocalDaemon(data);
  if (url !== undefined && !isSameDaemon(url, local.url))
    throw sentOnlyTo(local.url, 'The local admin token');
  return local;
}

function noToken(data: string): LoreError {
  if (atTerminal()) return noLocalDaemon(data);
  return new LoreError('setup', 'No token is set.', {
    hint: "Run the line from your invite, set LOREPOOL_TOKEN, or add --admin to use the local daemon's admin token in a script.",
  });
}

function noLocalDaemon(data: string): LoreError {
  return new LoreError('setup', `No daemon with an admin token is running on ${data}.`, {
    hint: 'Start one with `lorepool serve`, name its folder with --data, run the line from your invite, or set LOREPOOL_URL and LOREPOOL_TOKEN.',
  });
}

function sentOnlyTo(url: string, what: string): LoreError {
  return new LoreError('setup', `${what} is sent only to its own daemon, at ${url}.`, {
    hint: 'Unset LOREPOOL_URL, or set LOREPOOL_TOKEN to a token for that server.',
  });
}
