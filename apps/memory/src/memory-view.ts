import type { Memory } from '@lodewright/contracts';
import { authorshipOf } from './authorship.ts';
import type { Memory as Row } from './generated/client.ts';

export function view(row: Row): Memory {
  const { id, title, body, tags, importance, x, y, z, dimension } = row;
  return {
    id,
    kind: row.kind as Memory['kind'],
    title,
    body,
    tags,
    importance,
    place: x === null || y === null || z === null || dimension === null ? null : { x, y, z, dimension },
    ...authorshipOf(row),
    editor: row.editor as Memory['editor'],
    updatedAt: row.updatedAt.toISOString(),
    shelf: row.shelf as Memory['shelf'],
    value: row.value as Memory['value'],
  };
}
