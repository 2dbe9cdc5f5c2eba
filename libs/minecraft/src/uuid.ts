export function isUuid(text: string): boolean {
  return /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);
}

/** Lower case with dashes. Some panels and Mojang's own API write UUIDs without them. */
export function normaliseUuid(text: string): string | undefined {
  const digits = text.trim().replaceAll('-', '').toLowerCase();
  if (!/^[\da-f]{32}$/.test(digits)) return undefined;
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** NBT stores a UUID as four signed ints. */
export function uuidFromInts(ints: readonly unknown[]): string | undefined {
  if (ints.length !== 4 || !ints.every(Number.isInteger)) return undefined;
  return normaliseUuid(ints.map((int) => (Number(int) >>> 0).toString(16).padStart(8, '0')).join(''));
}

export function uuidToInts(uuid: string): number[] {
  return (uuid.replaceAll('-', '').match(/.{8}/g) ?? []).map((digits) => parseInt(digits, 16) | 0);
}
