import clsx from 'clsx';
import { useId, type ComponentProps, type ReactNode } from 'react';

export interface FieldProps {
  label: string;
  hideLabel?: boolean;
  className?: string;
}

export function Field({
  id,
  label,
  hideLabel,
  className,
  children,
}: FieldProps & { id: string; children: ReactNode }) {
  return (
    <div className={clsx('relative flex min-w-0 flex-col gap-1', className)}>
      <label htmlFor={id} className={hideLabel ? 'sr-only' : 'text-muted text-xs font-medium'}>
        {label}
      </label>
      {children}
    </div>
  );
}

export function TextField({ label, hideLabel, className, ...input }: FieldProps & ComponentProps<'input'>) {
  const id = useId();
  return (
    <Field id={id} label={label} hideLabel={hideLabel} className={className}>
      <input id={id} className="control w-full" {...input} />
    </Field>
  );
}

interface CheckboxProps {
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}

export function Checkbox({ checked, disabled, onChange, children }: CheckboxProps) {
  return (
    <label className="flex min-h-8 cursor-pointer items-center gap-2.5 text-sm">
      <input
        type="checkbox"
        className="size-4 shrink-0"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
      {children}
    </label>
  );
}
