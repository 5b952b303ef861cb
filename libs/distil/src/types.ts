import type { StatedKind } from '@lorepool/contract/light';

export interface Statement {
  id: string;
  text: string;
  kind: StatedKind;
}

export interface Distilled {
  statements: Statement[];
  /** The ids of statements that were taken back, which an earlier capture may have sent. */
  reversed: string[];
}

export type Speaker = 'user' | 'agent';

export interface Message {
  /** `memory` is what lorepool itself put into the conversation. */
  from: Speaker | 'memory';
  text: string;
}
