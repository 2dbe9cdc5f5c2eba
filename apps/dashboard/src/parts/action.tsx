import { type ReactNode, useState } from 'react';
import { refresh } from '../gateway/reading.ts';
import type { Problem } from '../gateway/rest.ts';
import { dismiss, notify } from './notices.tsx';
import { Fault } from './states.tsx';
import { SteadyButton } from './steady-button.tsx';

type Attempt = (work: () => Promise<unknown>, onFault: (problem: Problem) => void) => void;

function useAttempt(): [isBusy: boolean, attempt: Attempt] {
  const [isBusy, setBusy] = useState(false);
  const attempt: Attempt = (work, onFault) => {
    if (isBusy) return;
    setBusy(true);
    void work()
      .catch(onFault)
      .finally(() => {
        setBusy(false);
        refresh('/');
      });
  };
  return [isBusy, attempt];
}

interface ActionProps {
  run: () => Promise<unknown>;
  tone?: 'primary' | 'danger';
  /** The words of a second press, for what cannot be taken back. */
  confirm?: string;
  children: ReactNode;
}

/** A button that changes something. Give it a `key` that changes with what it acts on. */
export function Action({ run, tone, confirm, children }: ActionProps): ReactNode {
  const [isBusy, attempt] = useAttempt();
  const [isArmed, setArmed] = useState(false);
  const press = (words: string): void => {
    if (isBusy) return;
    const arms = confirm !== undefined && !isArmed;
    setArmed(arms);
    if (arms) return;
    const [failed, unanswered] = [`“${words}” failed.`, `“${words}” got no answer.`];
    for (const title of [failed, unanswered]) dismiss(title);
    attempt(run, ({ status, message }) => notify(status === 0 || status === 504 ? unanswered : failed, message));
  };
  return (
    <SteadyButton
      meaning={isArmed}
      className={isArmed ? 'danger armed' : tone}
      aria-busy={isBusy}
      onClick={({ currentTarget }) => press(currentTarget.textContent.trim())}
      onBlur={() => setArmed(false)}
      onKeyDown={({ key }) => key === 'Escape' && setArmed(false)}
    >
      {isArmed ? confirm : children}
    </SteadyButton>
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
  const [isBusy, attempt] = useAttempt();
  const [fault, setFault] = useState<string>();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        setFault(undefined);
        attempt(
          () => run(new FormData(form), form),
          ({ message }) => setFault(message),
        );
      }}
    >
      {children}
      <div className="row end">
        {beside}
        <button className="primary" aria-busy={isBusy} onClick={(event) => event.detail > 1 && event.preventDefault()}>
          {submit}
        </button>
      </div>
      {fault && <Fault message={fault} />}
    </form>
  );
}
