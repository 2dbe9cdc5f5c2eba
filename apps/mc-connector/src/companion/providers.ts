import { Listening } from './listening.ts';
import { Readiness } from './readiness.ts';
import { Stopping } from './stopping.ts';
import { Voice } from './voice.ts';

export const companion = [Listening, Readiness, Stopping, Voice];
