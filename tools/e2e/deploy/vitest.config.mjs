import { defineConfig } from 'vitest/config';
import { limits } from '../../../vitest.config.mjs';

export default defineConfig({ test: { ...limits, include: ['tools/e2e/deploy/*.test.ts'] } });
