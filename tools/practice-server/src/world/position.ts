export interface Position {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** In degrees, as the game has them: yaw 0 looks south, and a positive pitch looks down. */
export interface Rotation {
  readonly yaw: number;
  readonly pitch: number;
}

export const STILL: Position = { x: 0, y: 0, z: 0 };

export function plus(a: Position, b: Position): Position {
  return { x: a.x + b.x, y: a.y + b.y, z: a.z + b.z };
}

export function scaled({ x, y, z }: Position, factor: number): Position {
  return { x: x * factor, y: y * factor, z: z * factor };
}

export function centreOf(block: Position): Position {
  return plus(block, { x: 0.5, y: 0.5, z: 0.5 });
}

export function positionKey({ x, y, z }: Position): string {
  return `${x},${y},${z}`;
}

export function blockAt({ x, y, z }: Position): Position {
  return { x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) };
}

export function distance(a: Position, b: Position): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

export function chunkOf({ x, z }: Position): [number, number] {
  return [Math.floor(x) >> 4, Math.floor(z) >> 4];
}

export function chunkKey(chunkX: number, chunkZ: number): string {
  return `${chunkX},${chunkZ}`;
}

export function chunkOfKey(key: string): [number, number] {
  return key.split(',').map(Number) as [number, number];
}

export function chunkDistance(a: [number, number], b: [number, number]): number {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
}

export function isSpawnable({ x, y, z }: Position): boolean {
  return Math.abs(x) < 30_000_000 && Math.abs(z) < 30_000_000 && Math.abs(y) < 20_000_000;
}

export function wrapDegrees(angle: number): number {
  return Math.abs(angle) < 180 ? angle : ((((angle + 180) % 360) + 360) % 360) - 180;
}

export function direction({ yaw, pitch }: Rotation): Position {
  const [turn, tilt] = [(yaw * Math.PI) / 180, (pitch * Math.PI) / 180];
  return { x: -Math.sin(turn) * Math.cos(tilt), y: -Math.sin(tilt), z: Math.cos(turn) * Math.cos(tilt) };
}

export function rotationTowards(from: Position, to: Position): Rotation {
  const [dx, dy, dz] = [to.x - from.x, to.y - from.y, to.z - from.z];
  return { yaw: (Math.atan2(-dx, dz) * 180) / Math.PI, pitch: (Math.atan2(-dy, Math.hypot(dx, dz)) * 180) / Math.PI };
}
