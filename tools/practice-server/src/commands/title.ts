import { players } from '../arguments/entities.ts';
import { time } from '../arguments/primitives.ts';
import { component, resolveText } from '../arguments/texts.ts';
import type { Call } from '../dispatcher/call.ts';
import type { CommandTree } from '../dispatcher/command-tree.ts';
import { wireText } from '../text/text-writer.ts';

const targets = players('targets');
const title = component('title');
const [fadeIn, stay, fadeOut] = [time('fadeIn', 0), time('stay', 0), time('fadeOut', 0)];

const PACKETS = { title: 'set_title_text', subtitle: 'set_title_subtitle', actionbar: 'action_bar' };

function send(call: Call, feedback: string, packet: string, fields: object): number {
  const recipients = call.get(targets);
  for (const { connection } of recipients) connection.send(packet, fields);
  return call.reportOn(recipients, `commands.title.${feedback}`);
}

export function addTitleCommand(tree: CommandTree): void {
  for (const [place, packet] of Object.entries(PACKETS))
    tree.add(['title', targets, place, title], (call) =>
      send(call, `show.${place}`, packet, { text: wireText(resolveText(call.get(title), call.source), tree.version) }),
    );
  tree.add(['title', targets, 'clear'], (call) => send(call, 'cleared', 'clear_titles', { reset: false }));
  tree.add(['title', targets, 'reset'], (call) => send(call, 'reset', 'clear_titles', { reset: true }));
  tree.add(['title', targets, 'times', fadeIn, stay, fadeOut], (call) =>
    send(call, 'times', 'set_title_time', {
      fadeIn: call.get(fadeIn),
      stay: call.get(stay),
      fadeOut: call.get(fadeOut),
    }),
  );
}
