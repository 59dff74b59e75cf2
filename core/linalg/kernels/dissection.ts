import { FIELDS, LEAF, UNSEEN } from './constants';
import { Integers } from './integers';
import { square } from './scratch';

// See ../ordering/dissection.ts. A region is a stretch of `nodes`, which is rearranged in place.

/** In the order in which ../ordering/mesh.ts writes them. */
@unmanaged
class Mesh {
  offsets: Integers;
  indices: Integers;
  nodes: Integers;
  steps: Integers;
  waiting: Integers;
  isCut: Integers;
  /** One more than the largest of the steps. */
  levels: i32;
}

/** Breadth first through the unseen nodes. Returns how many it put in the queue. */
export function searchFrom(mesh: Mesh, source: i32, distance: Integers, queue: Integers): i32 {
  const offsets = mesh.offsets;
  const indices = mesh.indices;
  let count = 0;
  queue[count++] = source;
  distance[source] = 0;
  for (let head = 0; head < count; head++) {
    const node = queue[head];
    const next = distance[node] + 1;
    for (let at = offsets[node], end = offsets[node + 1]; at < end; at++) {
      const other = indices[at];
      if (distance[other] != UNSEEN) continue;
      distance[other] = next;
      queue[count++] = other;
    }
  }
  return count;
}

/** Fills in one of the fields, and returns the node that is then farthest from all landmarks. `nearest` has those distances. */
export function addLandmark(
  mesh: Mesh,
  landmark: i32,
  field: i32,
  start: i32,
  end: i32,
  distance: Integers,
  nearest: Integers,
): i32 {
  const nodes = mesh.nodes;
  const steps = mesh.steps;
  for (let at = start; at < end; at++) distance[nodes[at]] = UNSEEN;
  const count = searchFrom(mesh, landmark, distance, mesh.waiting);
  mesh.levels = max(mesh.levels, distance[mesh.waiting[count - 1]] + 1);
  let farthest = nodes[start];
  for (let at = start; at < end; at++) {
    const node = nodes[at];
    steps[FIELDS * node + field] = distance[node];
    if (field == 0 || distance[node] < nearest[node]) nearest[node] = distance[node];
    if (nearest[node] > nearest[farthest]) farthest = node;
  }
  return farthest;
}

/** A task splits one of the `regions`, and leaves there its two parts: or with `toLeaves`, all the way down. */
export function runDissection(task: i32, structure: usize, list: usize, toLeaves: bool): void {
  const mesh = changetype<Mesh>(structure);
  const regions = changetype<Integers>(list);
  const counts = changetype<Integers>(square(0));
  const start = regions[4 * task];
  const end = regions[4 * task + 1];
  memory.fill(square(0), 0, (FIELDS * mesh.levels) << 2);
  if (toLeaves) return dissect(mesh, counts, start, end);
  split(mesh, counts, start, end);
  regions[4 * task + 1] = regions[4 * task + 2] = nearEnd;
  regions[4 * task + 3] = farEnd;
}

function dissect(mesh: Mesh, counts: Integers, start: i32, end: i32): void {
  while (end - start > LEAF) {
    split(mesh, counts, start, end);
    const middle = nearEnd;
    end = farEnd;
    // Only the smaller part is a recursion, which keeps the stack shallow.
    if (middle - start < end - middle) {
      dissect(mesh, counts, start, middle);
      start = middle;
    } else {
      dissect(mesh, counts, middle, end);
      end = middle;
    }
  }
}

let nearEnd = 0;
let farEnd = 0;

/** Puts the near part first, then the far one, then the separator. Both parts are empty where nothing separates. */
function split(mesh: Mesh, counts: Integers, start: i32, end: i32): void {
  const nodes = mesh.nodes;
  const steps = mesh.steps;
  const waiting = mesh.waiting;
  const cut = chooseCut(mesh, counts, start, end);
  nearEnd = farEnd = start;
  if (cut < 0) return;
  const field = cut % FIELDS;
  const level = cut / FIELDS;
  let near = start;
  let far = start;
  let separating = end;
  for (let at = start; at < end; at++) {
    const node = nodes[at];
    const distance = steps[FIELDS * node + field];
    if (distance > level) waiting[far++] = node;
    else if (distance < level || !leadsFarther(mesh, node, field)) nodes[near++] = node;
    else waiting[--separating] = node;
  }
  let next = (nearEnd = near);
  for (let at = start; at < far; at++) nodes[next++] = waiting[at];
  farEnd = next;
  for (let at = end - 1; at >= separating; at--) {
    nodes[next++] = waiting[at];
    mesh.isCut[waiting[at]] = 1;
  }
}

/** The level with the fewest nodes for the pairs that it parts, as its place in `counts`, or −1. */
function chooseCut(mesh: Mesh, counts: Integers, start: i32, end: i32): i32 {
  const nodes = mesh.nodes;
  const steps = mesh.steps;
  for (let at = start; at < end; at++) {
    const first = FIELDS * nodes[at];
    for (let field = 0; field < FIELDS; field++) counts[FIELDS * steps[first + field] + field]++;
  }
  let cut = -1;
  let cost = Infinity;
  for (let field = 0; field < FIELDS; field++) {
    let place = lowestPlace(
      counts,
      FIELDS * mesh.levels,
      FIELDS * steps[FIELDS * nodes[start] + field] + field,
      end - start,
    );
    for (let near = 0; near < end - start; place += FIELDS) {
      const count = counts[place];
      counts[place] = 0;
      const pairs = f64(near) * (end - start - near - count);
      near += count;
      if (pairs == 0 || f64(count) + 0.5 >= cost * pairs) continue;
      cut = place;
      cost = (f64(count) + 0.5) / pairs;
    }
  }
  return cut;
}

/** At or below all that were counted for one field, found by widening a range around one of them until it holds them all. */
function lowestPlace(counts: Integers, length: i32, place: i32, total: i32): i32 {
  let low = place;
  for (let high = place + FIELDS, seen = counts[place]; seen < total; high += FIELDS) {
    if (low >= FIELDS) seen += counts[(low -= FIELDS)];
    if (high < length) seen += counts[high];
  }
  return low;
}

function leadsFarther(mesh: Mesh, node: i32, field: i32): bool {
  const indices = mesh.indices;
  const steps = mesh.steps;
  for (let at = mesh.offsets[node], end = mesh.offsets[node + 1]; at < end; at++) {
    if (steps[FIELDS * indices[at] + field] > steps[FIELDS * node + field] && !mesh.isCut[indices[at]]) return true;
  }
  return false;
}
