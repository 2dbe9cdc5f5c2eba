export const MAX_ID_LENGTH = 200;

/** `stone` and `Minecraft:Stone` become `minecraft:stone`. Undefined for what is no id, so the result is safe in a command. */
export function normaliseId(text: string): string | undefined {
  const id = text.trim().toLowerCase();
  if (id.length > MAX_ID_LENGTH || !/^(?:[a-z\d_.-]+:)?[a-z\d_./-]+$/.test(id)) return undefined;
  return id.includes(':') ? id : `minecraft:${id}`;
}
