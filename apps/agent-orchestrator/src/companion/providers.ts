import { ChatBrain } from './chat/chat-brain.ts';
import { Lines } from './chat/lines.ts';
import { GameBrain } from './game/game-brain.ts';
import { Speech } from './speech.ts';
import { Foreman } from './tasks/foreman.ts';
import { TaskGoals } from './tasks/task-goals.ts';
import { Tasks } from './tasks/tasks.ts';

export const companion = [Lines, ChatBrain, GameBrain, Foreman, Tasks, TaskGoals, Speech];
