/** The block at the middle of the view, and how many pixels wide a block is. */
export interface Camera {
  x: number;
  z: number;
  scale: number;
}

export interface Size {
  width: number;
  height: number;
}

/** In pixels from the middle of the view. */
export interface Offset {
  x: number;
  y: number;
}

const SCALE = { least: 1 / 16, most: 12 };
const WORLD_EDGE = 30_000_000;

const within = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

export const blockAt = ({ x, z, scale }: Camera, at: Offset): { x: number; z: number } => ({
  x: x + at.x / scale,
  z: z + at.y / scale,
});

export function panned(camera: Camera, by: Offset): Camera {
  const { x, z } = blockAt(camera, by);
  return { ...camera, x: within(x, -WORLD_EDGE, WORLD_EDGE), z: within(z, -WORLD_EDGE, WORLD_EDGE) };
}

/** The block under `about` stays where it is. */
export function zoomed(camera: Camera, factor: number, about: Offset = { x: 0, y: 0 }): Camera {
  const scale = within(camera.scale * factor, SCALE.least, SCALE.most);
  return panned({ ...blockAt(camera, about), scale }, { x: -about.x, y: -about.y });
}

export function fitted(box: { west: number; north: number; east: number; south: number }, size: Size): Camera {
  const scale = 0.9 * Math.min(size.width / (box.east - box.west), size.height / (box.south - box.north));
  return {
    x: (box.west + box.east) / 2,
    z: (box.north + box.south) / 2,
    scale: within(scale, SCALE.least, SCALE.most),
  };
}
