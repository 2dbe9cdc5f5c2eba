import { type ReactNode, useState } from 'react';
import { refresh } from '../gateway/reading.ts';
import { Fault } from './states.tsx';

interface Attempt {
  isBusy: boolean;
  fault: string | undefined;
  attempt: (work: () => Promise<unknown>) => void;
}

function useAttempt(): Attempt {
  const [isBusy, setBusy] = useState(false);
  const [fault, setFault] = useState<string>();
  const attempt = (work: () => Promise<unknown>): void => {
    if (isBusy) return;
    setBusy(true);
    setFault(undefined);
    void work()
      .catch((error: Error) => setFault(error.message))
      .finally(() => {
        setBusy(false);
        refresh('/');
      });
  };
  return { isBusy, fault, attempt };
}

interface ActionProps {
  run: () => Promise<unknown>;
  tone?: 'primary' | 'danger';
  /** The words of a second press, for what cannot be taken back. */
  confirm?: string;
  children: ReactNode;
}

/** A button that changes something, and says beside itself why it could not. */
export function Action({ run, tone, confirm, children }: ActionProps): ReactNode {
  const { isBusy, fault, attempt } = useAttempt();
  const [isArmed, setArmed] = useState(false);
  const press = (): void => {
    const arms = confirm !== undefined && !isArmed;
    setArmed(arms);
    if (!arms) attempt(run);
  };
  return (
    <>
      <button
        type="button"
        className={isArmed ? 'danger armed' : tone}
        aria-busy={isBusy}
        onClick={press}
        onBlur={() => setArmed(false)}
        onKeyDown={({ key }) => key === 'Escape' && setArmed(false)}
      >
        {isArmed ? confirm : children}
      </button>
      {fault && <Fault message={fault} />}
    </>
  );
}

export function textIn(fields: FormData, name: string): string {
  const value = fields.get(name);
  return typeof value === 'string' ? value.trim() : '';
}

interface FormProps {
  run: (fields: FormData, form: HTMLFormElement) => Promise<unknown>;
  submit: ReactNode;
  /** Shown in the row of the button. */
  beside?: ReactNode;
  children: ReactNode;
}

export function Form({ run, submit, beside, children }: FormProps): ReactNode {
  const { isBusy, fault, attempt } = useAttempt();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        attempt(() => run(new FormData(form), form));
      }}
    >
      {children}
      <div className="row end">
        {beside}
        <button className="primary" aria-busy={isBusy}>
          {submit}
        </button>
      </div>
      {fault && <Fault message={fault} />}
    </form>
  );
}
