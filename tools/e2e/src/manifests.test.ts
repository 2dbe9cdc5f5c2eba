import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const { packages } = JSON.parse(readFileSync(new URL('../../../package-lock.json', import.meta.url), 'utf8'));

// A second copy of zod or Nest in one bundle would fail its instanceof checks.
it('has every project ask for the one version of a package that is installed', () => {
  const strays = Object.entries(packages)
    .filter(([folder]) => !folder.includes('node_modules'))
    .flatMap(([folder, { dependencies, devDependencies }]) =>
      Object.entries({ ...dependencies, ...devDependencies })
        .filter(([name, version]) => version !== (packages[`node_modules/${name}`]?.version ?? '*'))
        .map(([name, version]) => `${folder}/package.json: ${name} ${version}`),
    );
  expect(strays).toEqual([]);
});
