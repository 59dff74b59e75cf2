import { SondeError, type ErrorCode, type Remedies } from './errors';

/** An error as plain data, fit to cross threads and transports. Without a code it is a bug. */
export interface Failure {
  code?: ErrorCode;
  message: string;
  remedies?: Remedies;
  stack?: string;
}

export type Result<Value = unknown> = { ok: true; value: Value } | { ok: false; failure: Failure };

export async function attempt<Value>(work: () => Value | Promise<Value>): Promise<Result<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    if (error instanceof SondeError) {
      const { code, message, remedies } = error;
      return { ok: false, failure: { code, message, ...(remedies && { remedies }) } };
    }
    const { message, stack } = error instanceof Error ? error : new Error(String(error));
    if (message === 'Array buffer allocation failed') {
      return {
        ok: false,
        failure: {
          code: 'too-large',
          message: 'There is not enough free memory for this. Close other programs, or try a smaller job.',
        },
      };
    }
    return { ok: false, failure: { message, stack } };
  }
}

export function unwrap<Value>(result: Result<Value>): Value {
  if (result.ok) return result.value;
  const { code, message, remedies, stack } = result.failure;
  throw code ? new SondeError(code, message, remedies) : Object.assign(new Error(message), { stack });
}
