import { expect, test } from 'vitest';
import { createQuestion } from '../../../core/project/question';
import { updateQuestion } from '../../../core/project/question-edits';

function searchFor(names: string[], question = createQuestion('q', 'Search', 'positives')) {
  for (const positiveClass of names) updateQuestion(question, { positiveClass });
  return question;
}

test('a mistyped class to find goes when it is corrected', () => {
  expect(searchFor(['fruad', 'fraud'])).toMatchObject({ positiveClass: 'fraud', classes: ['fraud'] });
  expect(searchFor(['fraud', 'Fraud'])).toMatchObject({ positiveClass: 'Fraud', classes: ['Fraud'] });
});

test('a class that has answers, or was there before, outlives being the class to find', () => {
  const question = searchFor(['fraud']);
  question.answers.push({ id: 'a', status: 'answered', label: 'fraud', time: 0 });
  question.classes.push('spam');
  expect(searchFor(['spam', 'bto', 'bot'], question).classes).toEqual(['fraud', 'spam', 'bot']);
});

test('each goal keeps its own target, method and exchanges', () => {
  const question = createQuestion('q', 'Survey', 'values');
  const forValues = { budget: 7, targetError: 0.3, method: 'variance', exchanges: true, seed: 0 };
  question.plan.options = { ...forValues };
  updateQuestion(question, { goal: 'classes' });
  expect(question.plan.options).toEqual({ budget: 7, exchanges: false, seed: 0 });
  updateQuestion(question, { goal: 'positives' });
  updateQuestion(question, { goal: 'values' });
  expect(question.plan.options).toEqual(forValues);
});
