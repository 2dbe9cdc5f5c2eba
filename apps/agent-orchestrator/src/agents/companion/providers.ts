import { ChatBrain } from './chat/chat-brain.ts';
import { Lines } from './chat/chat-listener.ts';
import { GameBrain } from './game/game-brain.ts';
import { Foreman } from './game/order-scheduler.ts';
import { Speech } from './orders/chat-sender.ts';
import { TaskGoals } from './orders/order-goals.ts';
import { Tasks } from './orders/order-queue.ts';

export const companion = [Lines, ChatBrain, GameBrain, Foreman, Tasks, TaskGoals, Speech];
