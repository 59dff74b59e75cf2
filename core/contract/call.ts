import * as z from 'zod';
import { parameter, type ParameterText } from '../parameters';

/** One function of the service. The request is parsed at the door; the reply and the updates are plain data. */
export interface Call<Request extends z.ZodType = z.ZodType, Reply = unknown, Update = unknown> {
  readonly request: Request;
  /** Names the work in the status bar, where it can be cancelled: "Planning". Quick calls have none. */
  readonly title?: string;
  /** Never present: it only carries the types. */
  readonly types?: { reply: Reply; update: Update };
}

export type Calls = Record<string, Call>;
export type ReplyOf<Of extends Call> = NonNullable<Of['types']>['reply'];
export type UpdateOf<Of extends Call> = NonNullable<Of['types']>['update'];

/** `call(schema).returns<Reply>()`, or `.returns<Reply, Update>()` for a call that sends results while it runs. */
export function call<Request extends z.ZodType>(
  request: Request,
  title?: string,
): { returns<Reply = void, Update = never>(): Call<Request, Reply, Update> } {
  return { returns: () => ({ request, title }) };
}

export const nothing = z.void();

/** The id of a question. Absent means the one being worked on. */
export const questionId = z.string().optional();

/** The path of a file that the analyst chose through the host. The service refuses any other. */
export function filePath(text: ParameterText): z.ZodString {
  return z
    .string()
    .min(1)
    .meta({ ...text, file: true });
}

export const outputFile = filePath({ title: 'Output file', description: 'The file to write.' });

export { parameter };
