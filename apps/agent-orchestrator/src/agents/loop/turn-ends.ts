import { Failure } from '@lodewright/contracts';
import type { Conversation, Turn } from '../../models/conversation.ts';

const MAX_CUT_OFFS = 3;

const GO_ON =
  'Your answer reached its limit of tokens and was cut off, so none of its calls ran. Go on, with less thought and ' +
  'smaller calls: send a large design in several parts. Do not repeat words that you have already written.';

const BAD_ENDS: Partial<Record<Turn['end'], [code: string, message: string]>> = {
  cut_off: [
    'max_tokens',
    `The model's answer was cut off ${MAX_CUT_OFFS} times, and those calls did not run. Raise agent.max-tokens, lower the model's effort, or ask for less.`,
  ],
  refused: ['model_refused', 'The model declined this request. Try other words.'],
  context_full: ['context_full', "The run outgrew the model's context window. Ask for less at a time."],
  malformed: ['model_error', "The model's answer was not well formed, so its last calls did not run. Try again."],
};

/** What the way that a turn ended means for its run. */
export class TurnEnds {
  private cutOffs = 0;

  constructor(private readonly conversation: Conversation) {}

  /** True if the turn was not finished, and the model is to be asked again. Throws if the run cannot go on. */
  mustAskAgain(end: Turn['end']): boolean {
    if (end === 'cut_off' && ++this.cutOffs < MAX_CUT_OFFS) {
      this.conversation.answer([], GO_ON);
      return true;
    }
    if (BAD_ENDS[end]) throw new Failure(...BAD_ENDS[end]);
    return end === 'paused';
  }
}
