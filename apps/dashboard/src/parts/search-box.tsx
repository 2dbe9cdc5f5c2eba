import type { ComponentProps, ReactNode } from 'react';

interface SearchBoxProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  onChange: (value: string) => void;
}

export function SearchBox({ label, onChange, ...props }: SearchBoxProps): ReactNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder="Search"
      maxLength={200}
      {...props}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
