import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const apps = ['gateway', 'agent-orchestrator', 'memory', 'prompt-vote', 'mc-connector', 'cli', 'dashboard'];

const noApps = {
  group: [...apps.map((app) => `@lodewright/${app}`), '**/apps/**', ...apps.map((app) => `../**/${app}/src/**`)],
  message: 'Nothing imports an app. Ask it over NATS through libs/contracts, or move the code to a library.',
};
const noTestParts = {
  group: ['@lodewright/e2e', '@lodewright/e2e/*', '@lodewright/practice-server'],
  message: 'The product does not know of the test rig or the inside of the practice server.',
};
const restrictImports = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

export default defineConfig(
  { ignores: ['dist', '.nx', '.lodewright', '.deploy-tools', '**/generated'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: restrictImports(noApps) },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: ['**/*.test.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['**/*.test.ts'], extends: [ts.configs.recommended] },
  { files: ['apps/**', 'libs/**'], ignores: ['**/*.test.ts'], rules: restrictImports(noApps, noTestParts) },
  {
    files: ['tools/practice-server/**'],
    rules: restrictImports({
      group: ['@lodewright/*', '**/apps/**', '**/libs/**'],
      message: 'The practice server shares no code with the product: a shared parser would hide a shared mistake.',
    }),
  },
);
