import { type ComponentProps, type ReactNode, useLayoutEffect, useRef } from 'react';

/** Longer than a double-click takes, and than it takes to notice that a button is another. */
const SETTLE_MS = 600;

const places = new Map<HTMLElement, DOMRect | undefined>();
const timers = new WeakMap<HTMLElement, number>();

// Set on the element itself, since a click can come before React's next render.
function unsettle(button: HTMLElement): void {
  button.ariaDisabled = 'true';
  clearTimeout(timers.get(button));
  timers.set(
    button,
    window.setTimeout(() => (button.ariaDisabled = null), SETTLE_MS),
  );
}

const overlap = (a: DOMRect, b: DOMRect | undefined): boolean =>
  b !== undefined && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function measure(): void {
  for (const button of places.keys()) {
    if (button.isConnected) places.set(button, button.getBoundingClientRect());
    else places.delete(button);
  }
}

function unsettleMoved(): void {
  const before = [...places];
  measure();
  for (const [button, was] of before) {
    const now = places.get(button);
    if (!now || (now.x === was?.x && now.y === was.y)) continue;
    if (before.some(([other, place]) => other !== button && overlap(now, place))) unsettle(button);
  }
}

new MutationObserver(unsettleMoved).observe(document.body, { childList: true, subtree: true });
addEventListener('scroll', measure, { capture: true, passive: true });
addEventListener('resize', measure);

/**
 * Takes only a press that was meant for it. So it takes no second half of a double-click, no held key, and nothing just
 * after it has appeared, changed its `meaning`, or moved to where another was.
 */
export function SteadyButton({
  meaning,
  onClick,
  ...props
}: ComponentProps<'button'> & { meaning?: unknown }): ReactNode {
  const ref = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (!ref.current) return;
    if (!places.has(ref.current)) places.set(ref.current, undefined);
    unsettle(ref.current);
  }, [meaning]);
  return (
    <button
      type="button"
      {...props}
      ref={ref}
      data-steady
      onClick={(event) => event.detail < 2 && event.currentTarget.ariaDisabled !== 'true' && onClick?.(event)}
      onKeyDownCapture={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    />
  );
}
