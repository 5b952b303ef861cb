import type { ReactNode } from 'react';

export function GraphPage(_props: { place: { pool: string; id?: string } }): ReactNode {
  return null;
}
