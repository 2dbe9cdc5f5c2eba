import { TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Store, useStore } from './store.ts';

const MOST = 3;

interface Notice {
  title: string;
  message: string;
}

const notices = new Store<Notice[]>([]);

export const dismiss = (title: string): void => notices.set(notices.get().filter((notice) => notice.title !== title));

/** Says why something could not be done. It stays until it is dismissed, though the button that was pressed may go. */
export function notify(title: string, message: string): void {
  dismiss(title);
  notices.set([...notices.get(), { title, message }].slice(-MOST));
}

export function Notices(): ReactNode {
  return (
    <div className="notices stack">
      {useStore(notices).map(({ title, message }) => (
        <div key={title} className="note bad row" role="alert">
          <TriangleAlert />
          <span className="grow">
            <b>{title}</b> {message}
          </span>
          <button className="icon" aria-label="Dismiss" onClick={() => dismiss(title)}>
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
