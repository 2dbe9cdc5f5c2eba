export * from './catalogue.ts';
export * from './definition.ts';
export * from './text-kinds.ts';
export * from './toolsets/console.ts';
export * from './toolsets/memory.ts';
export * from './toolsets/server.ts';
export * from './signature.ts';
