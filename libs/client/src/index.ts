export { allPages, callRoute, createClient } from './client';
export type { Client } from './client';
export { agentConnection } from './agent-connection';
export { askGit, git, gitList } from './git';
export { isWithin } from './is-within';
export { repositoryName } from './repository-name';
export { checkPools, findPoolFile, POOL_FILE, repositoryPools } from './repository-pools';
export type { RepositoryPools } from './repository-pools';
export {
  forgetConnection,
  isSameDaemon,
  laptopFile,
  saveConnection,
  savedConnection,
  savedFile,
} from './saved';
export type { Connection } from './saved';
export { noAnswer, sendRequest } from './send-request';
export type { ClientOptions } from './send-request';
export { mainWorktreeOf } from './worktree';
