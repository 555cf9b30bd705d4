/** Something the user can fix. The message names the cause and the fix, and is shown as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly code: string,
    message: string,
    /** The options that could fix it, as in a `Notice`. */
    readonly options?: string[],
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
