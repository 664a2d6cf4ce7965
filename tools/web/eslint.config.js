import js from '@eslint/js';

export default [
  js.configs.recommended,
  {
    rules: {
      'no-undef': 'off', // tsc knows better
      curly: 'error',
      eqeqeq: 'error',
      'max-len': ['error', 100],
      'no-eval': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      quotes: ['error', 'single', { avoidEscape: true }],
      semi: 'error',
      // Whatever a link or a file holds stays text.
      'no-restricted-properties': ['error', { property: 'innerHTML' }, { property: 'outerHTML' },
        { property: 'insertAdjacentHTML' }],
    },
  },
];
