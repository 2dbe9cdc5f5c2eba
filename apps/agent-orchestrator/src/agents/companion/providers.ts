import { ChatBrain } from './chat/chat-brain.ts';
import { ChatListener } from './chat/chat-listener.ts';
import { GameBrain } from './game/game-brain.ts';
import { OrderScheduler } from './game/order-scheduler.ts';
import { ChatSender } from './orders/chat-sender.ts';
import { OrderGoals } from './orders/order-goals.ts';
import { OrderQueue } from './orders/order-queue.ts';

export const companion = [ChatListener, ChatBrain, GameBrain, OrderScheduler, OrderQueue, OrderGoals, ChatSender];
