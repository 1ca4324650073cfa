// Run from the top of the checkout, so that the report's scripts in tools/cli are covered too.
import js from '@eslint/js';

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'no-undef': 'off', // tsc checks names, and knows each environment's globals.
    },
  },
];
