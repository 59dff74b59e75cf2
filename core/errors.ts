export const errorCodes = ['invalid-input', 'ill-posed', 'too-large', 'io', 'cancelled'] as const;
export type ErrorCode = (typeof errorCodes)[number];

/** A failure that the analyst can act on. Its message names the cause and the way out; any other error is a bug. */
export class SondeError extends Error {
  override readonly name = 'SondeError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, code: ErrorCode): error is SondeError {
  return error instanceof SondeError && error.code === code;
}
