import fc from 'fast-check';
import { expect, it } from 'vitest';
import { buildsIn, compareVersions, fits, resolve } from './conda-index.ts';

const build = (name, version, ...depends) => ({ name, version, build: 'h0_0', build_number: 0, depends, sha256: 'x' });

it('orders versions as conda does', () => {
  const ascending = ['1.1.1w', '1.1.2', '1.9', '1.10', '2.0a0', '2.0', '2.0.1', '2025b', '2025c', '2026a'];
  expect(ascending.toReversed().sort(compareVersions)).toEqual(ascending);
  expect(compareVersions('2', '2.0.0')).toBe(0);
});

it.each([
  ['a', true],
  ['a >=3.5.4,<4.0a0', true],
  ['a >=3.6', false],
  ['a 3.*', true],
  ['a 3.5', false],
  ['a 3.5.10 h0_*', true],
  ['a 3.5.10 h1_0', false],
  ['a <2|>=3,!=3.4.*', true],
])('matches 3.5.10 against "%s"', (spec, expected) => expect(fits(build('a', '3.5.10'), spec)).toBe(expected));

it("finds a name's builds in an index, however it is laid out", () => {
  const names = fc.constantFrom('libxml2', 'libxml2-16', 'xml2', 'zstd');
  fc.assert(
    fc.property(fc.array(fc.tuple(names, fc.jsonValue())), fc.constantFrom(0, 2), (rows, indent) => {
      const builds = rows.map(([name, extra], at) => ({ ...build(name, `${at}`, 'libxml2-16 2'), extra }));
      const files = Object.fromEntries(builds.map((each) => [`${each.name}-${each.version}-h0_0.conda`, each]));
      const index = Buffer.from(JSON.stringify({ 'packages.conda': files, removed: Object.keys(files) }, null, indent));
      const wanted = builds.filter(({ name }) => name === 'libxml2').map(({ version }) => version);
      expect(buildsIn(index, 'noarch', 'libxml2').map(({ version }) => version)).toEqual(wanted);
    }),
    { seed: 18 },
  );
});

it('takes the newest builds that fit each other and the machine', () => {
  const channel = [
    ...[build('pg', '19', '__osx >=15'), build('pg', '18', 'ssl', 'ldap', 'certs'), build('pg', '17')],
    ...[build('ssl', '4'), build('ssl', '3'), build('ldap', '2', 'ssl <4')],
    ...[build('certs', '2', '__win'), build('certs', '1', '__unix')],
  ];
  const solve = (spec) =>
    resolve(spec, (name) => channel.filter((each) => each.name === name), { __osx: '13', __unix: '0' });
  expect(solve('pg').map(({ name, version }) => name + version)).toEqual(['pg18', 'ssl3', 'ldap2', 'certs1']);
  expect(() => solve('pg 19.*')).toThrow('no build of pg 19.* for this machine');
});
