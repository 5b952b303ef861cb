export interface Finding {
  /** Names the kind of secret, in the reply and in the mask. */
  kind: string;
  start: number;
  end: number;
}
