/** One build in a channel's `repodata.json`. */
export interface Build {
  /** With its folder: `osx-arm64/zstd-1.5.7-h6491c7d_2.conda`. */
  path: string;
  name: string;
  version: string;
  build: string;
  build_number: number;
  timestamp?: number;
  depends?: string[];
  track_features?: string;
  sha256: string;
}

const MAX_TRIES = 20_000;

/** An index has some 200 MB, so the builds of one name are cut out of its bytes, and the rest is never parsed. */
export function buildsIn(index: Buffer, folder: string, name: string): Build[] {
  const builds: Build[] = [];
  for (let at = index.indexOf(`"${name}-`); at >= 0; at = index.indexOf(`"${name}-`, at + 1)) {
    const [head, file] = /^"([^"]+\.conda)"\s*:\s*(?=\{)/.exec(index.toString('utf8', at, at + 300)) ?? [];
    if (!head) continue;
    // A record may hold objects of its own, so it ends at the first brace at which it parses.
    for (let end = index.indexOf('}', at); end > 0 && end < at + 100_000; end = index.indexOf('}', end + 1))
      try {
        const build = JSON.parse(index.toString('utf8', at + head.length, end + 1)) as Build;
        if (build.name === name && build.sha256) builds.push({ ...build, path: `${folder}/${file}` });
        break;
      } catch {
        continue;
      }
  }
  return builds;
}

/** As conda does: numbers by value, and a letter before any number, so that 2.0a0 comes before 2.0. */
export function compareVersions(a: string, b: string): number {
  const [left = [], right = []] = [a, b].map((version) =>
    version.split(/[._]/).map((part) => part.match(/\d+|\D+/g) ?? []),
  );
  for (let part = 0; part < Math.max(left.length, right.length); part++)
    for (let run = 0; run < Math.max(left[part]?.length ?? 0, right[part]?.length ?? 0); run++) {
      const [x = '0', y = '0'] = [left[part]?.[run], right[part]?.[run]];
      const [isNumber, isOtherNumber] = [/\d/.test(x), /\d/.test(y)];
      const order =
        isNumber && isOtherNumber
          ? Number(x) - Number(y)
          : Number(isNumber) - Number(isOtherNumber) || x.localeCompare(y, 'en');
      if (order !== 0) return Math.sign(order);
    }
  return 0;
}

function versionFits(version: string, rule: string): boolean {
  const [, operator = '', wanted = '', star] = /^([<>=!]*)(.*?)(\.?\*)?$/.exec(rule) ?? [];
  const order = compareVersions(version, wanted);
  const isSame =
    wanted === '' || order === 0 || ((Boolean(star) || operator === '=') && version.startsWith(`${wanted}.`));
  return { '>=': order >= 0, '>': order > 0, '<=': order <= 0, '<': order < 0, '!=': !isSame }[operator] ?? isSame;
}

/** `spec` is `NAME [VERSIONS [BUILD]]`, such as `openssl >=3.5.4,<4.0a0`. */
export function fits({ version, build }: Pick<Build, 'version' | 'build'>, spec: string): boolean {
  const [, versions = '*', builds = '*'] = spec.split(' ');
  const pattern = new RegExp(`^${builds.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`);
  return (
    pattern.test(build) && versions.split('|').some((all) => all.split(',').every((rule) => versionFits(version, rule)))
  );
}

/**
 * The newest builds that together satisfy a spec and all that they depend on. `system` has the versions of what the
 * machine itself provides, such as `__osx`.
 */
export function resolve(spec: string, buildsOf: (name: string) => Build[], system: Record<string, string>): Build[] {
  const known = new Map<string, Build[]>();
  const newestFirst = (a: Build, b: Build): number =>
    Number(Boolean(a.track_features)) - Number(Boolean(b.track_features)) ||
    compareVersions(b.version, a.version) ||
    b.build_number - a.build_number ||
    (b.timestamp ?? 0) - (a.timestamp ?? 0);
  const nameOf = (each: string): string => each.split(' ')[0] ?? '';
  const isPossible = (each: string, chosen: Build[]): boolean => {
    const name = nameOf(each);
    if (name.startsWith('__')) return name in system && fits({ version: system[name] ?? '', build: '0' }, each);
    return chosen.every((build) => build.name !== name || fits(build, each));
  };
  let tries = 0;
  const solve = (open: string[], chosen: Build[]): Build[] | undefined => {
    const name = open
      .map(nameOf)
      .find((each) => !each.startsWith('__') && !chosen.some((build) => build.name === each));
    if (name === undefined) return chosen;
    if (!known.has(name)) known.set(name, buildsOf(name).sort(newestFirst));
    for (const build of known.get(name) ?? []) {
      const [depends = [], next] = [build.depends, [...chosen, build]];
      if (![...open, ...depends].every((each) => isPossible(each, next))) continue;
      const all = ++tries < MAX_TRIES ? solve([...open, ...depends], next) : undefined;
      if (all) return all;
    }
    return undefined;
  };
  const builds = solve([spec], []);
  if (builds) return builds;
  throw new Error(`it has no build of ${spec} for this machine`);
}
