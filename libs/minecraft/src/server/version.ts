const RELEASE = /(?<![\w.])(1\.\d{1,2}|[2-9]\d\.\d{1,2})(\.\d{1,2})?(?!\.?\d)/g;

export const OLDEST_SUPPORTED_VERSION = '1.20';

/** The release that a text such as `Paper 1.21.4` names. A proxy's range (`1.7.2-1.21.4`) names none. */
export function findVersion(text: string): string | undefined {
  const found = new Set(text.slice(0, 500).match(RELEASE));
  return found.size === 1 && !/\d\.x/.test(text) ? [...found][0] : undefined;
}

/** Orders releases: `1.21.4` < `1.21.11` < `26.1`. A pre-release such as `1.21.5-pre1` counts as its release. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [numbersOf(a), numbersOf(b)];
  for (let index = 0; index < 3; index++) {
    const difference = (left[index] ?? 0) - (right[index] ?? 0);
    if (difference !== 0) return Math.sign(difference);
  }
  return 0;
}

export function isAtLeast(version: string, oldest: string): boolean {
  return compareVersions(version, oldest) >= 0;
}

function numbersOf(version: string): number[] {
  return (/^\d+(?:\.\d+)*/.exec(version)?.[0] ?? '0').split('.').map(Number);
}
