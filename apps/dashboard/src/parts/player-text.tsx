import type { Principal } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import { visible } from './wording.ts';

export type Texts = Record<string, string>;

export const TAG = /(<text\d+>)/;

/** The one way that a player's words are shown: as text, marked, and unable to reorder what is around them. */
export function PlayerText({ children }: { children: string }): ReactNode {
  return (
    <mark className="player-text" title="A player may have written this">
      <bdi>{visible(children)}</bdi>
    </mark>
  );
}

/** Text of ours, a model's or an operator's, in which a player's words may be that cannot be told apart. */
export function Untrusted({ children }: { children: string }): ReactNode {
  return (
    <mark className="player-text mixed" title="A player's words may be in this">
      <bdi>{visible(children)}</bdi>
    </mark>
  );
}

/** Text with each tag replaced by what it hides. */
export function Revealed({ text, texts }: { text: string; texts: Texts }): ReactNode {
  return text.split(TAG).map((part, index) => {
    const hidden = index % 2 === 1 ? texts[part] : undefined;
    return hidden === undefined ? visible(part) : <PlayerText key={index}>{hidden}</PlayerText>;
  });
}

/** A stored text: all of it marked unless an operator wrote it, and then the parts that quote a player. */
export function Stored({ text, of }: { text: string; of: { trust: string; quotes: string[] } }): ReactNode {
  if (text === '') return null;
  if (of.trust !== 'operator') return <Untrusted>{text}</Untrusted>;
  if (of.quotes.length === 0) return visible(text);
  const quotes = of.quotes
    .toSorted((a, b) => b.length - a.length)
    .map((quote) => quote.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return text
    .split(new RegExp(`(${quotes.join('|')})`))
    .map((part, index) => (index % 2 === 1 ? <PlayerText key={index}>{part}</PlayerText> : visible(part)));
}

/** Who wrote a memory or a goal, and who has changed its text since. */
export function Authors({ of: { owner, editor } }: { of: { owner: Principal; editor: Principal | null } }): ReactNode {
  const isEdited = editor && (editor.id !== owner.id || editor.role !== owner.role);
  return (
    <span>
      {isEdited && (
        <>
          edited by <Who principal={editor} />, first{' '}
        </>
      )}
      by <Who principal={owner} />
    </span>
  );
}

/** Whether what this principal asks for is an ordinary player's words, or shaped by them. */
export const speaksForPlayer = ({ role, id }: Principal): boolean =>
  role === 'vote-winner' || (role === 'companion' && id.startsWith('player:'));

/** In offline mode an account's name can be any text. */
export function Name({ children }: { children: string }): ReactNode {
  return /^\.?\w{1,16}$/.test(children) ? children : <PlayerText>{children}</PlayerText>;
}

export function Who({ principal: { id, name, role, rule } }: { principal: Principal }): ReactNode {
  const isPlayer = id.startsWith('player:');
  return (
    <span>
      {isPlayer ? <Name>{name}</Name> : name}
      {role !== name && role !== 'body' && role !== 'triage' && (
        <span className="soft"> ({role.replace('-', ' ')})</span>
      )}
      {rule && <span className="soft"> through the rule {visible(rule.name)}</span>}
    </span>
  );
}
