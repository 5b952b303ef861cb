import { subject as tagged } from '@casl/ability';
import { LoreError } from '@lorepool/contract';
import type { Filter, Signature } from '@lorepool/store';
import { abilityOf } from './ability';
import type { Actor } from './actor';
import { sqlFilter } from './sql-filter';
import { reason, type Ability, type Action, type SubjectName, type Subjects } from './vocabulary';

const UNEXPLAINED = reason(
  'You may not do this.',
  'whoami shows your roles and what your token is limited to.',
);

/** What one actor may do. Handlers ask it, and never compare roles or modes. */
export class Access {
  private readonly ability: Ability;

  constructor(readonly actor: Actor) {
    this.ability = abilityOf(actor);
  }

  get signature(): Signature {
    return { personId: this.actor.id, tokenLabel: this.actor.token.label };
  }

  /** Without a row, it asks whether any such subject would do. */
  can<Name extends SubjectName>(action: Action, name: Name, row?: Subjects[Name]): boolean {
    return this.ruleFor(action, name, row)?.inverted === false;
  }

  require<Name extends SubjectName>(action: Action, name: Name, row?: Subjects[Name]): void {
    const rule = this.ruleFor(action, name, row);
    if (rule?.inverted === false) return;
    const [message = '', hint = ''] = (rule?.reason ?? UNEXPLAINED).split('\n');
    throw new LoreError('forbidden', message, { hint });
  }

  filter(action: Action, name: SubjectName, table: string): Filter {
    return sqlFilter(this.ability, action, name, table);
  }

  private ruleFor(action: Action, name: SubjectName, row?: object): ReturnType<Ability['relevantRuleFor']> {
    const subject = row === undefined ? name : tagged(name, { ...row });
    return this.ability.relevantRuleFor(action, subject as Parameters<Ability['can']>[1]);
  }
}
