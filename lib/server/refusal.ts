import type { ApiError } from './views';

/** An answer other than success, with its HTTP status. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** No message needs more, whatever it quotes. */
const LONGEST_MESSAGE = 2000;

export function errorBody({ code, message, options }: ApiError): { error: ApiError } {
  return {
    error: {
      code,
      message: message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message,
      ...(options && { options }),
    },
  };
}

export function notSignedIn(): never {
  throw new Refusal(401, 'not-signed-in', 'Sign in first. A script sends "Authorization: Bearer TOKEN".');
}

/** Also for what belongs to somebody else, so that its existence is not given away. */
export function notFound(what: string): never {
  throw new Refusal(404, 'not-found', `There is no such ${what}. It may have been deleted.`);
}
