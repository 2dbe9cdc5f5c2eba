export type Decoration = 'bold' | 'italic' | 'underlined' | 'strikethrough' | 'obfuscated';

export interface Style extends Partial<Record<Decoration, boolean>> {
  /** One of the game's sixteen names, or `#rrggbb`. */
  color?: string;
}

export interface Click {
  action: 'run_command' | 'suggest_command';
  /** With its leading slash, which versions before 1.21.5 require. */
  command: string;
}

/** A stretch of chat text in one style. Markup never yields `click` or `hover`: only our own code sets them. */
export interface Span {
  text: string;
  style?: Style;
  click?: Click;
  hover?: string;
}
