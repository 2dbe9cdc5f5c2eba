import { Moon, Sun, SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Kept, useKept } from '../gateway/kept.ts';

const theme = new Kept('lodewright.theme');

const apply = (): void => void (document.documentElement.dataset.theme = theme.get() ?? '');
theme.subscribe(apply);
apply();

export function ThemeButton(): ReactNode {
  const chosen = useKept(theme);
  const [Icon, next] = chosen === 'light' ? [Sun, 'dark'] : chosen === 'dark' ? [Moon, null] : [SunMoon, 'light'];
  const label = `Theme: ${chosen ?? 'as the system'}`;
  return (
    <button className="icon" aria-label={label} title={label} onClick={() => theme.set(next)}>
      <Icon />
    </button>
  );
}
