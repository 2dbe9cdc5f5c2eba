import shared from '../../../vitest.config.mjs';

// Each test installs the whole package, which takes too long for `npm test`.
export default { test: { ...shared.test, include: ['tools/e2e/package/*.test.ts'], testTimeout: 900_000 } };
