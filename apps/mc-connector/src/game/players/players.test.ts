import { parseSnbt } from '@lodewright/minecraft';
import packets from 'minecraft-packets';
import { describe, expect, it } from 'vitest';
import { playerState } from './player-state.ts';
import { offlineUuid, standingOf } from './standing.ts';

describe('standingOf', () => {
  const account = { name: 'Steve', uuid: '069a79f4-44e9-4726-a5be-fca90e38aaf5' };
  const offline = { name: 'Steve', uuid: offlineUuid('Steve') };
  const standing = (player, { level, onlineMode, ...settings }) =>
    standingOf(player, {
      settings: { operators: [], 'min-op-level': 4, 'trust-offline-names': false, ...settings },
      levels: new Map(level === undefined ? [] : [[player.uuid, level]]),
      onlineMode,
    });

  it('knows the UUID that vanilla gives a name in offline mode', () => {
    expect(offlineUuid('nmptestbot')).toBe(packets.pc['1.20.1']['from-server'].player_chat[0].json.senderUuid);
  });

  it.each([
    ['an operator', account, { level: 4, onlineMode: true }, 'operator'],
    ['a stranger', account, { onlineMode: true }, 'player'],
    ['a low level', account, { level: 2, onlineMode: true }, 'level_too_low'],
    ['a listed name', account, { operators: ['steve'] }, 'operator'],
    ['a listed UUID', account, { operators: [account.uuid.toUpperCase()] }, 'operator'],
    ['an operator behind a proxy', account, { level: 4, onlineMode: false }, 'unverified'],
    ['an offline UUID, whatever the file says', offline, { level: 4, onlineMode: true }, 'unverified'],
    ['a trusted offline name', offline, { level: 4, 'trust-offline-names': true }, 'operator'],
    ['an offline name in another case', offline, { operators: ['steve'], 'trust-offline-names': true }, 'player'],
  ])('judges %s', (_, player, facts, expected) => {
    expect(standing(player, facts)).toBe(expected);
  });
});

describe('playerState', () => {
  const base = 'Pos: [0.5d, 64.0d, -3.256d], Rotation: [-450.0f, 10.0f], playerGameType: 1, Health: 19.5f';

  it.each([
    [
      '1.20.1',
      `Inventory: [{Slot: 9b, id: "minecraft:stick", Count: 1b, tag: {display: {Name: '{"text":"Wand"}'}}}, {Slot: -106b, id: "minecraft:torch", Count: 5b}]`,
    ],
    [
      '1.21.4',
      `Inventory: [{Slot: 9b, id: "minecraft:stick", count: 1, components: {"minecraft:custom_name": '"Wand"'}}, {Slot: -106b, id: "minecraft:torch", count: 5}]`,
    ],
    [
      '26.1',
      `Inventory: [{Slot: 9b, id: "minecraft:stick", components: {"minecraft:custom_name": {text: "W", extra: ["and"]}}}], equipment: {offhand: {id: "minecraft:torch", count: 5}}`,
    ],
  ])('reads a player of %s', (version, items) => {
    expect(playerState(parseSnbt(`{${base}, ${items}}`), version)).toMatchObject({
      z: -3.26,
      yaw: -90,
      facing: 'east',
      gameMode: 'creative',
      heldItem: null,
      inventory: [
        { slot: 'inventory.0', id: 'minecraft:stick', count: 1, customName: 'Wand' },
        { slot: 'weapon.offhand', id: 'minecraft:torch', count: 5 },
      ],
    });
  });
});
