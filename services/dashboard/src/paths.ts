import { useSearchParams } from 'wouter';

export type Section = 'conflicts' | 'proposals' | 'memories' | 'graph' | 'feedback' | 'activity' | 'members';

export function pathTo(pool: string, section: Section, id?: string): string {
  return `/pools/${encodeURIComponent(pool)}/${section}${id === undefined ? '' : `/${encodeURIComponent(id)}`}`;
}

/** The router decodes all of a pool's name but these two. */
export function poolFrom(segment: string): string {
  return segment.replace(/%40|%2b/gi, decodeURIComponent);
}

/** A choice that lives in the address. The first option is the default. */
export function useChoice<Value extends string>(name: string, options: readonly [Value, ...Value[]]): Value {
  const [parameters] = useSearchParams();
  return options.find((option) => option === parameters.get(name)) ?? options[0];
}

/** The address of a list with some of its choices changed. */
export function useListPath(pool: string, section: Section): (changes: Record<string, string>) => string {
  const [parameters] = useSearchParams();
  return (changes) => {
    const kept = Object.entries({ ...Object.fromEntries(parameters), ...changes }).filter(
      ([, value]) => value !== '',
    );
    return `${pathTo(pool, section)}${kept.length > 0 ? `?${new URLSearchParams(kept).toString()}` : ''}`;
  };
}
