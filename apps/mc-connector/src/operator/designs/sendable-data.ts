import { checkData, commandBytes, type CompoundTag, printSnbt, quoteString, type Tag } from '@lodewright/minecraft';

/** What a command needs beside the path and the value. */
const COMMAND_BYTES = 70;
/** A sign has four lines and a book its pages in order, so one that cannot be sent is left blank. */
const KEEPS_PLACES = ['messages', 'pages'];

export interface Sending {
  maxBytes: number;
  /** An empty line of text, as the server stores it. */
  blank: Tag;
  lose: (why: string, field: string) => void;
}

/** The data without those parts that the gate forbids or that no command can carry. */
export function sendable(data: CompoundTag, { maxBytes, blank, lose }: Sending): CompoundTag {
  const isRefused = checkData(data) !== undefined;
  /** `within` puts a tag back at its place in otherwise empty data, since the gate judges by the keys above it. */
  const prune = (tag: Tag, key: string, pathBytes: number, within: (tag: Tag) => Tag): Tag | undefined => {
    const drop = (why: string): undefined => void lose(why, key);
    let kept = tag;
    if ('cut' in tag && tag.cut) return drop('This field is too long to be read whole, and was left out.');
    if (tag.type === 'list') {
      const items = tag.items.flatMap(
        (item) =>
          prune(item, key, pathBytes + 4, (inner) => within({ type: 'list', items: [inner] })) ??
          (KEEPS_PLACES.includes(key)
            ? [item.type === 'compound' && item.entries.has('raw') ? holding('raw', blank) : blank]
            : []),
      );
      kept = { type: 'list', items };
    } else if (tag.type === 'compound') {
      const entries = new Map<string, Tag>();
      for (const [name, value] of tag.entries) {
        const bytes = pathBytes + 1 + commandBytes(quoteString(name));
        const inner =
          bytes + COMMAND_BYTES > maxBytes / 2 || /\p{Cc}/u.test(name)
            ? drop('This field has a name that no command can carry, and was left out.')
            : prune(value, name, bytes, (each) => within(holding(name, each)));
        if (inner) entries.set(name, inner);
        // An item is nothing without its id, nor a page without its text.
        else if (pathBytes > 0 && (name === 'id' || name === 'raw')) return undefined;
      }
      kept = { type: 'compound', entries };
    } else if (tag.type === 'string' || 'items' in tag) {
      if (tag.type === 'string')
        kept = { type: 'string', value: tag.value.replace(/\r\n?/g, '\n').replaceAll('\0', '') };
      if (commandBytes(printSnbt(kept, { escapeControls: true })) + pathBytes + COMMAND_BYTES > maxBytes)
        return drop('This field is too long for one command, and was left out.');
    } else if (!Number.isFinite(Number(tag.value))) return drop('This field is no number, and was left out.');
    const refusal = isRefused ? checkData(within(kept)) : undefined;
    return refusal
      ? drop(`The gate forbids this field, so it was left out. ${refusal.reason.split(/(?<=\.) /)[0]}`)
      : kept;
  };
  return (prune(data, 'data', 0, (tag) => tag) as CompoundTag | undefined) ?? { type: 'compound', entries: new Map() };
}

const holding = (key: string, value: Tag): Tag => ({ type: 'compound', entries: new Map([[key, value]]) });
