import * as contracts from '@lodewright/contracts';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from './rig/stack.ts';

function contractsNamedIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
  const source = files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n');
  const imports = [...source.matchAll(/import (?:type )?\{([^}]*)\} from '@lodewright\/contracts'/g)];
  const names = imports.flatMap(([, list]) => list.split(',').map((name) => name.trim().replace(/^type /, '')));
  return names.map((name) => contracts[name]).filter((value) => ['request', 'event', 'news'].includes(value?.kind));
}

it.each(contracts.SERVICE_NAMES)('libs/contracts/src/traffic.ts lists exactly what %s sends and hears', (service) => {
  const { sends, hears, commands = [] } = contracts.TRAFFIC[service];
  const everyService = contractsNamedIn(join(ROOT, 'libs/service/src'));
  const names = (list) =>
    [...new Set(list)]
      .filter((contract) => ![service, ...commands].includes(contract.service) && !everyService.includes(contract))
      .map(({ name }) => name)
      .sort();
  expect(names([...sends, ...hears])).toEqual(names(contractsNamedIn(join(ROOT, 'apps', service, 'src'))));
});
