import { type BlockState, BlueprintError, parseBlockState, printBlockState } from '../blocks/block-state.ts';
import { addPoints, type Box, boxBetween, type Point, printPoint, subtractPoints } from '../blocks/box.ts';
import { withLastingLeaves } from '../blocks/placement.ts';
import { fullId, resolvePosition, type Stance } from './coordinates.ts';
import type { Link } from './parse-command.ts';

export interface Region {
  dimension: string;
  box: Box;
}

export interface BlockEdit {
  /** The same command with absolute coordinates, and with leaves that last. */
  command: string;
  changes: Region[];
  /** What a `fill` or `setblock` sets, without its data. */
  block?: BlockState;
  /** Such as `keep` or `destroy`. */
  mode?: string;
  /** After `replace`. Left out if it has data. */
  filter?: string;
  /** What a `clone` copies. */
  reads: Region[];
}

/** It has no brace, so it never matches within a block's data. */
const ENDING = /(?: replace (#?[\w:./-]+(?:\[[\w=,]*\])?))?(?: (destroy|hollow|keep|outline|replace|strict))?$/;

export const isBlockEdit = (link: Link | undefined): boolean =>
  ['fill', 'setblock', 'clone'].includes(link?.vanilla ?? '');

/** The block that `text` starts with, and the text to send. A mistake in it is left for the server to name. */
function readBlock(text: string): { text: string; block?: BlockState } {
  const [written = ''] = /^[a-z\d_:./-]+(?:\[[^\]]*\])?/.exec(text) ?? [];
  try {
    const given = parseBlockState(written);
    const block = withLastingLeaves(given);
    return { text: block === given ? text : printBlockState(block) + text.slice(written.length), block };
  } catch (error) {
    if (error instanceof BlueprintError) return { text };
    throw error;
  }
}

/** What a `fill`, `setblock` or `clone` changes from a stance. Undefined if its coordinates cannot be resolved. */
export function resolveBlockEdit({ vanilla, arguments: text }: Link, stance: Stance): BlockEdit | undefined {
  const words = text.split(' ');
  let next = 0;
  const dimensionAfter = (word: string): string =>
    vanilla === 'clone' && words[next] === word ? fullId(words[(next += 2) - 1] ?? '') : stance.dimension;
  const position = (): Point | undefined => {
    const exact = resolvePosition(words.slice(next, next + 3), stance);
    const point = exact && { x: Math.floor(exact.x), y: Math.floor(exact.y), z: Math.floor(exact.z) };
    if (point) words.splice(next, 3, ...printPoint(point).split(' '));
    next += 3;
    return point;
  };

  const dimension = dimensionAfter('from');
  const first = position();
  const second = vanilla === 'setblock' ? first : position();
  if (!first || !second) return undefined;
  const region = { dimension, box: boxBetween(first, second) };
  if (vanilla !== 'clone') {
    const { text, block } = readBlock(words.slice(next).join(' '));
    const [, filter, mode] = ENDING.exec(text) ?? [];
    const command = `${vanilla} ${words.slice(0, next).join(' ')} ${text}`;
    return { command, changes: [region], block, mode, filter, reads: [] };
  }

  const targetDimension = dimensionAfter('to');
  const min = position();
  if (!min) return undefined;
  const target = {
    dimension: targetDimension,
    box: { min, max: addPoints(min, subtractPoints(region.box.max, region.box.min)) },
  };
  return {
    command: `clone ${words.join(' ')}`,
    changes: words.at(-1) === 'move' ? [target, region] : [target],
    reads: [region],
  };
}
