import clsx from 'clsx';
import { LoaderCircle } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps } from 'react';

const VARIANTS = {
  primary: 'bg-accent text-on-accent hover:bg-accent-strong',
  secondary: 'border-line-strong bg-surface hover:bg-sunken border shadow-card',
  ghost: 'text-muted hover:bg-sunken hover:text-ink',
  danger: 'bg-bad text-on-accent hover:opacity-90',
};
const SIZES = {
  small: 'min-h-8 px-2.5 text-[0.8125rem]',
  medium: 'min-h-9 px-3.5 text-sm',
  large: 'min-h-11 px-5 text-[0.9375rem]',
  icon: 'size-9 shrink-0',
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

/** For elements that must look like a button, such as a download link. */
export function buttonClass({ variant = 'secondary', size = 'medium', className }: Look = {}): string {
  return clsx(
    'inline-flex items-center justify-center gap-2 rounded-lg leading-tight font-medium transition-colors',
    'disabled:pointer-events-none disabled:opacity-50 print:hidden [&_svg]:size-4 [&_svg]:shrink-0',
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

type ButtonProps = ComponentProps<'button'> & Look & { busy?: boolean };

export function Button({ variant, size, className, busy, disabled, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={buttonClass({ variant, size, className })}
      disabled={disabled || busy}
      {...rest}
    >
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string }) {
  return <Button variant="ghost" size="icon" aria-label={label} title={label} {...rest} />;
}

export function ButtonLink({ variant, size, className, ...rest }: ComponentProps<typeof Link> & Look) {
  return <Link className={buttonClass({ variant, size, className })} {...rest} />;
}
