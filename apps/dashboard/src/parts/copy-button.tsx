import { Check, Copy } from 'lucide-react';
import { type ReactNode, type RefObject, useState } from 'react';
import { notify } from './notices.tsx';

export function CopyButton({ field }: { field: RefObject<HTMLInputElement | null> }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (input: HTMLInputElement): Promise<void> => {
    input.select();
    // A page that came over plain HTTP from another machine has no clipboard API.
    if (isSecureContext) await navigator.clipboard.writeText(input.value);
    else if (!document.execCommand('copy')) throw new Error('Not copied');
    setCopied(true);
  };
  const refused = (): void => notify('The browser did not copy it.', 'It is selected, so copy it by hand.');
  return (
    <button className="primary" onClick={() => field.current && void copy(field.current).catch(refused)}>
      {isCopied ? <Check /> : <Copy />} {isCopied ? 'Copied' : 'Copy'}
    </button>
  );
}
