import { limits } from '../../../vitest.config.mjs';

// Each test installs the whole package, which takes too long for `npm test`.
export default { test: { ...limits, include: ['tools/e2e/package/*.test.ts'], testTimeout: 900_000 } };
