import minecraftData from 'minecraft-data';
import { describe, expect, it } from 'vitest';
import { digTicks, harvestTools } from './dig-time.ts';

describe.each(['1.20.1', '1.21.4', '1.21.11'])('digging on %s', (version) => {
  const registry = minecraftData(version);

  it.each([
    ['iron_ore', { tool: 'iron_pickaxe' }, 750],
    ['obsidian', { tool: 'diamond_pickaxe' }, 9_400],
    ['stone', { tool: 'wooden_pickaxe' }, 1_150],
    ['stone', {}, 7_500],
    ['oak_log', {}, 3_000],
    ['dirt', { underWater: true }, 3_750],
    ['bedrock', { tool: 'netherite_pickaxe' }, Infinity],
  ])("takes the game's time for %s with %j", (block, circumstances, milliseconds) => {
    expect(digTicks(registry, block, circumstances) * 50).toBe(milliseconds);
  });

  it('names the least tool first', () => {
    expect(harvestTools(registry, 'diamond_ore')[0]).toBe('iron_pickaxe');
    expect(harvestTools(registry, 'dirt')).toEqual([]);
  });
});
