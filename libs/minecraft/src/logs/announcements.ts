import { matchMessage, type SlotKind, splitTemplate, type Template } from '../feedback/template.ts';

/** A message about a player that the game sends to everybody: a death or an advancement. */
export interface Announcement {
  key: string;
  /** The player's name with any team prefix, then the killer and weapon, or the advancement. */
  values: string[];
}

export const ANNOUNCEMENT_KEY = /^(death|chat\.type\.advancement)\./;
const MAX_LENGTH = 2_000;

/** Reads announcements by one version's language file. */
export class AnnouncementReader {
  private readonly templates: Template[];

  constructor(language: ReadonlyMap<string, string>) {
    const wordsOf = ({ literals }: Template): number => literals.join('').length;
    this.templates = [...language]
      .filter(([key, wording]) => ANNOUNCEMENT_KEY.test(key) && /^%(1\$)?s /.test(wording))
      .map(([key, wording]): Template => {
        // The game puts brackets round an item's name, and round an advancement's.
        const slots = [...wording.matchAll(/%(?:\d+\$)?s/g)].map(([slot], index): SlotKind =>
          slot === '%3$s' || (index === 1 && !key.startsWith('death.')) ? 'bracketed' : 'text',
        );
        return { key, literals: splitTemplate(wording), slots, failure: false };
      })
      .sort((a, b) => wordsOf(b) - wordsOf(a));
  }

  /**
   * A killer's or a weapon's name can hold a whole announcement, and so can chat. Only the earliest place at which the
   * game's own words can begin counts, so that such a name never takes in the real subject.
   */
  read(message: string): Announcement | undefined {
    if (message.length > MAX_LENGTH) return undefined;
    const opening = ({ literals }: Template): number => message.indexOf(literals[1] ?? '', 1);
    const possible = this.templates.filter((template) => opening(template) > 0).sort((a, b) => opening(a) - opening(b));
    const match = matchMessage(message, possible);
    return match && { key: match.template.key, values: match.values };
  }
}
