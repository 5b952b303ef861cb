import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'test/**'];

export default defineConfig(
  { ignores: ['dist', '.nx'] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node } },
  {
    files: ['libs/**/*.ts', 'services/**/*.ts', 'tools/**/*.ts'],
    ignores: TESTS,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
    },
  },
  {
    files: ['libs/**/*.ts', 'services/**/*.ts'],
    plugins: { '@nx': nx },
    rules: {
      // Services import libs and never each other, except that the launcher (cli) starts them.
      '@nx/enforce-module-boundaries': [
        'error',
        {
          banTransitiveDependencies: true,
          depConstraints: [
            { sourceTag: 'lib', onlyDependOnLibsWithTags: ['lib'] },
            { sourceTag: 'service', onlyDependOnLibsWithTags: ['lib'] },
            { sourceTag: 'launcher', onlyDependOnLibsWithTags: ['lib', 'service'] },
          ],
        },
      ],
    },
  },
);
