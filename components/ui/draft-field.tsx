'use client';

import { useEffect, useRef, type ComponentProps } from 'react';
import { TextField, type FieldProps } from './field';

type DraftFieldProps = FieldProps &
  Omit<ComponentProps<'input'>, 'value'> & { value: string; onCommit(text: string): void };

/** A field whose text counts once it is left or Enter is pressed, and only if it is valid. */
export function DraftField({ value, onCommit, ...field }: DraftFieldProps) {
  const box = useRef<HTMLInputElement>(null);
  // Another control may change the value. A `key` would follow it too, but lose the focus.
  useEffect(() => {
    if (box.current) box.current.value = value;
  }, [value]);
  function commit(input: HTMLInputElement) {
    if (input.value !== value && input.reportValidity()) onCommit(input.value);
  }
  return (
    <TextField
      ref={box}
      defaultValue={value}
      onBlur={(event) => commit(event.currentTarget)}
      onKeyDown={(event) => event.key === 'Enter' && commit(event.currentTarget)}
      {...field}
    />
  );
}
