import { defineConfig } from 'vitest/config';
import whole from '../../../vitest.config.mjs';

export default defineConfig({ test: { ...whole.test, include: ['tools/e2e/deploy/*.test.ts'] } });
