export { type Abilities, type Actions, type Handover } from './body-api.ts';
export { distance, FACES, isSame, plus, type Point, textOf } from './geometry/point.ts';
export { Channel, type Packet, type Remote } from './ipc/channel.ts';
export {
  type Grant,
  type Host,
  type Noticed,
  type Opening,
  type Requester,
  type Sighting,
} from './ipc/connector-api.ts';
export { type BotReport, type JoinOrder } from './ipc/messages.ts';
export { type JobOrder, type JobOutcome, type PausedJob } from './jobs/job-runner.ts';
export { type TravelTarget } from './jobs/travel.ts';
export { areaAt } from './property/areas.ts';
export { type BodyRecord } from './property/saved-state.ts';
