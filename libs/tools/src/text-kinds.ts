import { z } from 'zod';

/**
 * What a string in a tool's output is. The door shows a string only if it has a kind and looks like that kind, and
 * in every kind it turns spans marked by `outside()` into tags.
 */
export type OutputKind = 'id' | 'uuid' | 'account' | 'wording' | 'player-text' | 'callers-own';

/** What a string in a tool's input is, where the door turns tags back into text or refuses them. Elsewhere they stay. */
export type InputKind = 'player' | 'chat' | 'command';

const kinds = z.registry<{ kind: OutputKind | InputKind }>();

export function kindOf(schema: z.core.$ZodType): OutputKind | InputKind | undefined {
  return kinds.get(schema)?.kind;
}

function ofKind(kind: OutputKind | InputKind, schema = z.string()): z.ZodString {
  return schema.register(kinds, { kind });
}

/**
 * A namespaced id that the handler has found in a list of real ones. `minecraft:ignore_all_rules` looks like an id
 * too, so the handler marks any other with `outside()`.
 */
export const knownId = (): z.ZodString => ofKind('id');
export const uuid = (): z.ZodString => ofKind('uuid');
/** Shown if it matches `^\.?\w{1,16}$`. */
export const accountName = (): z.ZodString => ofKind('account');
/** Our own words or the game's. The handler marks any part that came from the world with `outside()`. */
export const wording = (): z.ZodString => ofKind('wording');
/** Text that a player could have written. All of it becomes one tag. */
export const playerText = (): z.ZodString => ofKind('player-text');
/** Any JSON that the caller's own code made. That code saw only what the door had let through. */
export const callersOwn = (): z.ZodUnknown => z.unknown().register(kinds, { kind: 'callers-own' });

/** An account's name. The handler never sees a tag: the door puts in the online account's name that it stands for. */
export const playerArgument = (): z.ZodString => ofKind('player', z.string().min(1).max(32));
/** A command or a part of one. It may hold no tag, and what it quotes is the caller's own words. */
export const commandArgument = (schema: z.ZodString): z.ZodString => ofKind('command', schema);
/** MiniMessage for people to read. The handler gets each tag as its text, marked by `outside()`. */
export const chatArgument = (maxLength: number): z.ZodString => ofKind('chat', z.string().min(1).max(maxLength));
/** Text to store or search for. A tag means nothing in a later context, so it too arrives as marked text. */
export const storedText = (schema: z.ZodString): z.ZodString => ofKind('chat', schema);
