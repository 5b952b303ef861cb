import { expect, test } from 'vitest';
import { globsAreApart } from './globs';

test.for([
  [['*.py'], ['*.ts', '*.tsx'], true],
  [['apps/web/**'], ['apps/api/**/*.ts'], true],
  [['*.py'], [], false],
  [['*.py', '*.ts'], ['src/**/*.ts'], false],
  [['apps/**'], ['./apps/api/*.go'], false],
  [['**/*.{ts,tsx}'], ['*.tsx'], false],
  [['*.test.ts'], ['*.ts'], false],
  [['Dockerfile'], ['deploy/**'], false],
])('%j and %j: apart is %s', ([some, others, apart]) => {
  expect([globsAreApart(some, others), globsAreApart(others, some)]).toEqual([apart, apart]);
});
