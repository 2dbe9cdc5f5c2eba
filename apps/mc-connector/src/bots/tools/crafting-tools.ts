import { textOf } from '@lodewright/body';
import { type BookData, RecipeBook, sourcesToLookFor } from '@lodewright/crafting';
import { Tool } from '@lodewright/service';
import { type Caller, getRecipes, planCraft, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { getRecipesAnswer, knownItem, planCraftAnswer } from '../../game/recipes/answers.ts';
import { Recipes } from '../../game/recipes/recipes.ts';
import { Areas } from '../../game/world/areas.ts';
import { Containers } from '../map/containers.ts';
import { BotRegistry } from '../registry/bot-registry.ts';

@Injectable()
export class CraftingTools {
  private readonly indexed = new WeakMap<BookData, RecipeBook>();

  constructor(
    private readonly areas: Areas,
    private readonly bots: BotRegistry,
    private readonly containers: Containers,
    private readonly recipes: Recipes,
  ) {}

  @Tool(planCraft)
  async plan(input: ToolInput<typeof planCraft>, { principal }: Caller): Promise<ToolOutput<typeof planCraft>> {
    const [book, { connection }] = [await this.book(), this.bots.get(input.bot)];
    if (!connection.player) {
      const answer = planCraftAnswer(book, { ...input, have: {} });
      return {
        ...answer,
        warnings: [
          ...(answer.warnings ?? []),
          'The bot is not in the game, so this plan starts from an empty inventory.',
        ],
      };
    }
    const { have, stations, nearby, place } = await connection.body.ask('planningInputs', {
      ...sourcesToLookFor(book, knownItem(book, input.item)),
      requester: await this.areas.requesterOf(principal),
    });
    const stocked = await this.containers.stockedFor(principal, place).catch(() => []);
    const chests = stocked.map((chest) => ({ name: textOf(chest), items: chest.contents ?? {} }));
    return planCraftAnswer(book, { ...input, have, stations, nearby, chests });
  }

  @Tool(getRecipes)
  async list({ item }: ToolInput<typeof getRecipes>): Promise<ToolOutput<typeof getRecipes>> {
    return getRecipesAnswer(await this.book(), item);
  }

  private async book(): Promise<RecipeBook> {
    const data = await this.recipes.book();
    const book = this.indexed.get(data) ?? new RecipeBook(data);
    this.indexed.set(data, book);
    return book;
  }
}
