export * from './players/uuid.ts';
export * from './snbt/parse.ts';
export * from './snbt/print.ts';
export * from './snbt/tag.ts';
