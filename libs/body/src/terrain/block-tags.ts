import type { Bot } from 'mineflayer';

interface TagsPacket {
  tags: { tagType: string; tags: { tagName: string; entries: number[] }[] }[];
}

/** The server's block tags. They come before the bot has spawned, and again after a reload. */
export class BlockTags {
  private byBlock = new Map<number, string[]>();
  private readonly listeners: (() => void)[] = [];

  constructor(bot: Bot) {
    bot._client.on('tags', ({ tags }: TagsPacket) => {
      const ofBlocks = tags.find(({ tagType }) => tagType === 'minecraft:block');
      if (!ofBlocks) return;
      this.byBlock = new Map();
      for (const { tagName, entries } of ofBlocks.tags)
        for (const id of entries) this.byBlock.set(id, [...this.of(id), tagName.replace(/^minecraft:/, '')]);
      for (const listener of this.listeners) listener();
    });
  }

  /** The game's own tags have no namespace here. */
  of(blockId: number): readonly string[] {
    return this.byBlock.get(blockId) ?? [];
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }
}
