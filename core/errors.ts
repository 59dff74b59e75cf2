export type ErrorCode = 'invalid-input' | 'ill-posed' | 'too-large' | 'io' | 'cancelled';

/** What a window can offer for a file that was refused. */
export interface Remedies {
  /** The message without its ways out. */
  readonly problem: string;
  readonly waysOut: readonly { readonly label: string; readonly options: object }[];
  readonly bad?: {
    readonly file: string;
    readonly header: readonly string[];
    readonly rows: readonly { readonly line: number; readonly cells: readonly string[]; readonly fault: string }[];
  };
}

/** A failure that the analyst can act on. Its message names the cause and the way out; any other error is a bug. */
export class SondeError extends Error {
  override readonly name = 'SondeError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly remedies?: Remedies,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, code: ErrorCode): error is SondeError {
  return error instanceof SondeError && error.code === code;
}
