import type { ReactNode } from 'react';

export function FeedbackPage(_props: { place: { pool: string; id?: string } }): ReactNode {
  return null;
}
