import type { ReactNode } from 'react';

interface PromptBoxProps {
  label: string;
  placeholder: string;
  value: string;
  onChange: (value: string) => void;
}

/** Enter sends its form, and Shift with Enter starts a line. */
export function PromptBox({ label, placeholder, value, onChange }: PromptBoxProps): ReactNode {
  return (
    <textarea
      aria-label={label}
      placeholder={placeholder}
      rows={2}
      maxLength={32_767}
      required
      value={value}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
        event.preventDefault();
        event.currentTarget.form?.requestSubmit();
      }}
    />
  );
}
