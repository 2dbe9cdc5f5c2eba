import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', '.nx', '.lodewright', '.deploy-tools', '.llama-cpp', '**/generated'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: ['**/*.test.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    // Two programs, where the project service would make one for each project.
    languageOptions: {
      parserOptions: {
        project: ['tsconfig.json', 'apps/dashboard/tsconfig.json'],
        tsconfigRootDir: import.meta.dirname,
      },
    },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['**/*.test.ts'], extends: [ts.configs.recommended] },
);
