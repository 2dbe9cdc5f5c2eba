// new RecipeBook(data: BookData): .data .has(item) .recipesFor(item) .usesOf(item) .block(id) .sourcesOf(item) .fuelValue(item)
// plan(book, request: PlanRequest): Plan          planWay(book, request: PlanRequest): Way
// layOut(book, step: Step): Batch[]               sourcesToLookFor(book, item): { blocks: string[]; mobs: string[] }
// shortId('minecraft:stone'): 'stone'             nearestItems(book, text): string[]
export * from './book/book-data.ts';
export type * from './planner/plan-types.ts';
export type { Habitat } from './book/habitats.ts';
