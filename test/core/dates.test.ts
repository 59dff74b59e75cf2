import fc from 'fast-check';
import { expect, test } from 'vitest';
import { looksDated, timeOfNumber, timesOf } from '../../core/dates';

test.each([
  ['1 Jan 2001', '2001-01-01'],
  ['01-FEB-2001', '2001-02-01'],
  ['3-Mar-99', '1999-03-03'],
  ['03Mar2020', '2020-03-03'],
  ['September 21st, 2019', '2019-09-21'],
  ['Sep 2019', '2019-09-01'],
  ['Tue, 5 May 2020 4:30 PM', '2020-05-05T16:30Z'],
  ['2020-05-05T12:00:30-03:30', '2020-05-05T15:30:30Z'],
  ['2/21/18', '2018-02-21'],
  ['31.12.2020', '2020-12-31'],
  ['12/31/2020 12:05 am', '2020-12-31T00:05Z'],
])('%s', (text, iso) => expect(timesOf([text])[0]).toBe(Date.parse(iso)));

test('dates as JavaScript prints them are read back', () => {
  const dates = fc.date({ min: new Date('1900-01-01'), max: new Date('2100-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(dates, (date) => {
      const [iso, http] = timesOf([date.toISOString(), date.toUTCString()]);
      expect([Math.round(iso), http]).toEqual([date.getTime(), Date.parse(date.toUTCString())]);
    }),
  );
});

test('the order of day and month is never guessed, and impossible days are no dates', () => {
  expect([...timesOf(['01/02/2020', '03/04/2020', '2021-02-30'])]).toEqual([NaN, NaN, NaN]);
  expect(timesOf(['01/02/2020', '13/04/2020'])[0]).toBe(Date.parse('2020-02-01'));
  expect(['01/02/2020', 'MARCH1', 'May', '12'].map(looksDated)).toEqual([true, false, false, false]);
});

test('years, compact dates and Unix times are times, and other numbers are not', () => {
  const day = Date.parse('2001-01-01');
  expect([2001, 20010101, day / 1000, day, 45].map(timeOfNumber)).toEqual([day, day, day, day, NaN]);
});
