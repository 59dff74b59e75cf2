import { ALL_ATTRIBUTES } from '../model/settings';
import type { Question } from './question';

const OUTCOME_NAME = /^(labels?|truth|ground[ _]?truth|answers?)$/i;
const ID_NAME = /^(fid|gid|oid|objectid|index|row|unnamed: 0|(.*[ _.-])?id)$/i;

/** What a column's name alone says that it is for. */
export function roleByName(name: string): string | undefined {
  return OUTCOME_NAME.test(name) ? 'answers' : ID_NAME.test(name) ? 'an id' : undefined;
}

/** Whether the question's list of attributes takes in a column of this name. */
export function mayBeUsed({ settings: { attributes = [] } }: Pick<Question, 'settings'>): (name: string) => boolean {
  return (name) => attributes.includes(name) || (attributes.includes(ALL_ATTRIBUTES) && !roleByName(name));
}
