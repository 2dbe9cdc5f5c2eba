import type { Page } from '@lodewright/contracts';
import { ChevronLeft, ChevronRight, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Paged, Reading } from '../gateway/reading.ts';

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <b>{title}</b>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Fault({ message, retry }: { message: string; retry?: () => void }): ReactNode {
  return (
    <div className="note bad row" role="alert">
      <TriangleAlert />
      <span className="grow">{message}</span>
      {retry && <button onClick={retry}>Try again</button>}
    </div>
  );
}

/** What was last read stays on show, under the reason why it could not be read again. */
export function Loaded<Answer>(props: {
  reading: Reading<Answer>;
  children: (answer: Answer) => ReactNode;
}): ReactNode {
  const { data, error, mutate } = props.reading;
  // The frame says so once for the whole page.
  const isTold = error?.status === 0 && data !== undefined;
  return (
    <>
      {error && !isTold && <Fault message={error.message} retry={() => void mutate()} />}
      {data === undefined ? !error && <Loading /> : props.children(data)}
    </>
  );
}

interface ListingProps<Answer extends Page<unknown>> {
  paged: Paged<Answer>;
  empty: ReactNode;
  children: (items: Answer['items']) => ReactNode;
}

export function Listing<Answer extends Page<unknown>>({ paged, empty, children }: ListingProps<Answer>): ReactNode {
  return (
    <>
      <Loaded reading={paged.reading}>{({ items }) => (items.length > 0 ? children(items) : empty)}</Loaded>
      <Pager {...paged} />
    </>
  );
}

export function Pager({ number, back, onward }: Omit<Paged<unknown>, 'reading'>): ReactNode {
  if (!back && !onward) return null;
  // Not `disabled`, which would drop the keyboard's focus while a page loads.
  return (
    <div className="row pager">
      <button className="icon" aria-label="Previous page" aria-disabled={!back} onClick={back}>
        <ChevronLeft />
      </button>
      Page {number}
      <button className="icon" aria-label="Next page" aria-disabled={!onward} onClick={onward}>
        <ChevronRight />
      </button>
    </div>
  );
}
