// Notices and errors as the terminal words them.
import { InputError, messageOf } from '@/lib/core/errors';
import type { Notice } from '@/lib/core/notice';
import { printable } from './text-table';

export const flagOf = (option: string) =>
  `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

function withFlags(message: string, options: string[] = []): string {
  return printable(options.length > 0 ? `${message} (${options.map(flagOf).join(', ')})` : message);
}

export function formatNotices(notices: readonly Notice[]): string[] {
  return notices.map(({ level, message, options }) =>
    withFlags(`${level === 'warning' ? 'Warning' : 'Note'}: ${message}`, options),
  );
}

export function formatError(error: unknown): string {
  return error instanceof InputError && error.options
    ? withFlags(error.message, error.options)
    : messageOf(error);
}
