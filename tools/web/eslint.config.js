// Run from the top of the checkout, so that the report's scripts in tools/cli are covered too.
import { fileURLToPath } from 'node:url';
import js from '@eslint/js';
import typescript from 'typescript-eslint';

const tsconfigRootDir = fileURLToPath(new URL('.', import.meta.url));

export default [
  js.configs.recommended,
  ...typescript.configs.recommendedTypeChecked.map((each) => ({ ...each, files: ['**/*.ts'] })),
  {
    files: ['**/*.ts'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir } },
    rules: {
      '@typescript-eslint/no-floating-promises': [
        'error',
        { allowForKnownSafeCalls: [{ from: 'package', package: 'node:test', name: 'test' }] },
      ],
    },
  },
  {
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'no-undef': 'off', // tsc checks names, and knows each environment's globals.
    },
  },
];
