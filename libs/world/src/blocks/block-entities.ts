/** Blocks whose block entity has another name than they have. */
const SHARED: [blocks: RegExp, type: string][] = [
  [/_hanging_sign$/, 'hanging_sign'],
  [/_sign$/, 'sign'],
  [/_banner$/, 'banner'],
  [/shulker_box$/, 'shulker_box'],
  [/copper_chest$/, 'chest'],
  [/copper_golem_statue$/, 'copper_golem_statue'],
  [/_shelf$/, 'shelf'],
  [/command_block$/, 'command_block'],
  [/campfire$/, 'campfire'],
  [/^(?!piston_)\w+_(?:skull|head)$/, 'skull'],
  [/^spawner$/, 'mob_spawner'],
  [/^bee_nest$/, 'beehive'],
  [/^suspicious_/, 'brushable_block'],
  [/^moving_piston$/, 'piston'],
];
const OWN =
  /^(?:(?:trapped_)?chest|barrel|dispenser|dropper|hopper|crafter|(?:blast_)?furnace|smoker|brewing_stand|chiseled_bookshelf|jukebox|lectern|decorated_pot|beacon|beehive|comparator|enchanting_table|trial_spawner|vault|end_gateway|jigsaw|structure_block)$/;

/** The id of a block's block entity, if that can hold anything worth keeping. Any block of a mod may have one. */
export function blockEntityOf(id: string): string | undefined {
  const name = /^minecraft:(.*)/.exec(id)?.[1];
  if (name === undefined || OWN.test(name)) return id;
  const shared = SHARED.find(([blocks]) => blocks.test(name))?.[1];
  return shared && `minecraft:${shared}`;
}
