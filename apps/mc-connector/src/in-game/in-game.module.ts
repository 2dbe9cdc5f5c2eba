import { Listening } from './companion/chat-listener.ts';
import { Readiness } from './companion/readiness.ts';
import { Stopping } from './companion/stop-handler.ts';
import { Voice } from './companion/bot-chat.ts';

export const companion = [Listening, Readiness, Stopping, Voice];
