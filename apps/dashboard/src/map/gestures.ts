import { type Camera, type Offset, panned, zoomed } from './camera.ts';

const KEY_STEP = 80;
export const ZOOM_STEP = 1.5;

const KEYS: Record<string, (camera: Camera) => Camera> = {
  ArrowLeft: (camera) => panned(camera, { x: -KEY_STEP, y: 0 }),
  ArrowRight: (camera) => panned(camera, { x: KEY_STEP, y: 0 }),
  ArrowUp: (camera) => panned(camera, { x: 0, y: -KEY_STEP }),
  ArrowDown: (camera) => panned(camera, { x: 0, y: KEY_STEP }),
  '+': (camera) => zoomed(camera, ZOOM_STEP),
  '=': (camera) => zoomed(camera, ZOOM_STEP),
  '-': (camera) => zoomed(camera, 1 / ZOOM_STEP),
};

interface Steering {
  move(change: (camera: Camera) => Camera): void;
  point(at: Offset | undefined): void;
}

const gap = (a: Offset, b: Offset): number => Math.max(1, Math.hypot(a.x - b.x, a.y - b.y));

/** Dragging, pinching, the wheel and the keyboard, until `signal` aborts. */
export function listenForGestures(canvas: HTMLCanvasElement, steering: Steering, signal: AbortSignal): void {
  const fingers = new Map<number, Offset>();
  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ): void => canvas.addEventListener(name, listener, { signal, passive: false });
  const offsetOf = ({ clientX, clientY }: MouseEvent): Offset => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  };

  on('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, offsetOf(event));
    steering.point(offsetOf(event));
  });
  on('pointermove', (event) => {
    const [from, to] = [fingers.get(event.pointerId), offsetOf(event)];
    steering.point(to);
    if (!from) return;
    fingers.set(event.pointerId, to);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    const by = { x: (from.x - to.x) / fingers.size, y: (from.y - to.y) / fingers.size };
    const middle = other && { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    steering.move((camera) => zoomed(panned(camera, by), other ? gap(to, other) / gap(from, other) : 1, middle));
  });
  for (const name of ['pointerup', 'pointercancel'] as const) on(name, ({ pointerId }) => fingers.delete(pointerId));
  on('pointerleave', ({ pointerType }) => pointerType === 'mouse' && steering.point(undefined));
  on('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    steering.move((camera) => zoomed(camera, Math.exp(-pixels / 400), offsetOf(event)));
  });
  on('keydown', (event) => {
    const change = KEYS[event.key];
    if (!change || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    steering.point(undefined);
    steering.move(change);
  });
}
