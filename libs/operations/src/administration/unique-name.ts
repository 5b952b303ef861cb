import { LoreError } from '@lorepool/contract';
import { isUniqueViolation } from '@lorepool/store';

/** For `.catch`: the unique index decides, so that two at once cannot both take a name. */
export function refuseTakenName(
  what: 'person' | 'pool',
  name: string | undefined,
): (error: unknown) => never {
  return (error) => {
    if (!isUniqueViolation(error)) throw error;
    throw new LoreError('already_exists', `A ${what} named ${String(name)} exists already.`, {
      hint: 'Choose another name. Letter case makes no difference.',
    });
  };
}
