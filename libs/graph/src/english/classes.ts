// Nouns that say what kind of thing a name is.
import type { EntityType } from '@lorepool/contract';

/** After a name these add nothing: "the Heimdall service" is Heimdall. */
const LABELS: Partial<Record<EntityType, string>> = {
  service: 'service microservice svc api application',
  library: 'library lib package framework sdk crate gem module toolkit dependency tool orm',
  store: 'database db datastore cluster instance table bucket queue topic cache collection index',
  file: 'file folder directory',
  setting: 'setting flag variable var option parameter property header',
};

/** These make a new thing of the name before them: "the Kafka consumer" is not Kafka. */
const ROLES: Partial<Record<EntityType, string>> = {
  service: `app server daemon worker job gateway proxy backend frontend portal dashboard pipeline engine bot
    scheduler dispatcher router indexer importer exporter collector consumer controller processor runner
    balancer broker crawler renderer planner lambda`,
  library: 'plugin driver',
  store: 'store storage warehouse lake registry replica',
  person: 'team squad guild person engineer developer maintainer',
};

/** Too general to be about anything. */
const EMPTY = new Set(
  `thing way time day week month year hour minute second ms end start part case kind sort lot bit side point
   example reason result use need rest one number amount default today tomorrow yesterday place fact
   note decision rule change problem issue step work everything anything none etc detail purpose top
   service microservice svc library lib package module dependency tool file folder directory setting flag
   variable var option parameter property header application framework table topic instance collection job team person engineer developer`.split(
    /\s+/,
  ),
);

/** Languages, runtimes and their usual frameworks. In brackets after a service, they are not its name. */
const STACK = new Set(
  `ada c clojure cobol crystal dart elixir erlang fortran go golang groovy haskell java javascript julia kotlin lisp
   lua nim ocaml perl php python r ruby rust scala swift typescript zig bun deno node nodejs dotnet
   actix angular axum django express fastapi fastify flask gin ktor laravel micronaut nestjs nextjs phoenix quarkus
   rails react spring svelte symfony vue graphql docker kubernetes lambda`.split(/\s+/),
);

function tableOf(nouns: typeof LABELS): Map<string, EntityType> {
  return new Map(
    Object.entries(nouns).flatMap(([type, words]) =>
      words.split(/\s+/).map((word) => [word, type as EntityType] as const),
    ),
  );
}

const [labels, roles] = [tableOf(LABELS), tableOf(ROLES)];

export const isLabel = (word: string): boolean => labels.has(word);
export const isStack = (word: string): boolean => STACK.has(word);
export const classOf = (word: string): EntityType | undefined => labels.get(word) ?? roles.get(word);
export const isEmptyNoun = (word: string): boolean =>
  word.length < 2 || EMPTY.has(word) || EMPTY.has(word.replace(/ies$/, 'y').replace(/s$/, ''));
