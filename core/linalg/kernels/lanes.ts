import { at, intAt, numberAt, setNumber } from './memory';

// Between a column and one lane of a block in another order, or with `places` 0 in the same.
// JavaScript takes four times as long over these loops.

/** lane[places[i] · lanes] = column[i] */
export function scatterLane(column: usize, count: i32, places: usize, lane: usize, lanes: i32): void {
  for (let i = 0; i < count; i++) store<f64>(at(lane, (places ? intAt(places, i) : i) * lanes), numberAt(column, i));
}

/** column[i] = lane[places[i] · lanes] */
export function gatherLane(column: usize, count: i32, places: usize, lane: usize, lanes: i32): void {
  for (let i = 0; i < count; i++) setNumber(column, i, numberAt(lane, (places ? intAt(places, i) : i) * lanes));
}
