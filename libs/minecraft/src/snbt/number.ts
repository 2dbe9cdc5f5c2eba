import type { NumberTag } from './tag.ts';

export type IntegerType = 'byte' | 'short' | 'int' | 'long';

const BITS = { byte: 8, short: 16, int: 32, long: 64 } as const;
const SUFFIXES: Record<string, IntegerType> = { b: 'byte', s: 'short', i: 'int', l: 'long' };
const MAX_NUMBER_LENGTH = 400;

// Hexadecimal, binary, underscores and the signedness letter came with 1.21.5. `0xFb` is a hexadecimal int.
const INTEGER = /^([+-]?)(0x[\da-f_]+|0b[01][01_]*|0|[1-9][\d_]*)(?:([su])?([bsil]))?$/;
const DECIMAL = /^([+-]?(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d[\d_]*)?)([fd])?$/;

/** The number that an unquoted word stands for. Like the game until 1.21.4, one out of range is no number. */
export function parseNumber(word: string, untypedInteger: IntegerType = 'int'): NumberTag | undefined {
  if (word.length > MAX_NUMBER_LENGTH) return undefined;
  const lower = word.toLowerCase();
  if (lower === 'true' || lower === 'false') return { type: 'byte', value: lower === 'true' ? 1 : 0 };

  const integer = INTEGER.exec(lower);
  if (integer) {
    const [, sign, digits = '', signedness, suffix] = integer;
    if (digits.endsWith('_')) return undefined;
    const type = SUFFIXES[suffix ?? ''] ?? untypedInteger;
    const value = BigInt(digits.replaceAll('_', '')) * (sign === '-' ? -1n : 1n);
    const unsigned = signedness ? signedness === 'u' : /^0[xb]/.test(digits);
    if ((unsigned ? BigInt.asUintN(BITS[type], value) : BigInt.asIntN(BITS[type], value)) !== value) return undefined;
    const stored = BigInt.asIntN(BITS[type], value);
    return type === 'long' ? { type, value: stored } : { type, value: Number(stored) };
  }

  const [, digits, suffix] = DECIMAL.exec(lower) ?? [];
  if (digits === undefined || (!suffix && !/[.e]/.test(digits))) return undefined;
  const value = Number(digits.replaceAll('_', ''));
  return Number.isFinite(value) ? { type: suffix === 'f' ? 'float' : 'double', value } : undefined;
}
