// Where a unit can move from a cell, and what it can see from there.
import { SET_WORDS, allocate, answer, budget, bytesFor, call, cellStruct, clearSet, eachInSet, job, must, packed, set, store, struct, unpacked, word } from "#engine";
import { grid } from "#world";

const [MAX_POINTS, MAX_RADIUS, PLENTY] = [40, 60, 2 ** 31 - 1];
const MAX_PLACES = (2 * MAX_POINTS + 1) ** 2;

const [reach, fov, places] = [job("reach_init", MAX_POINTS), job("fov_init", MAX_RADIUS), allocate(8 * MAX_PLACES)];

/** @typedef {{costs: Map<number, number>, credits: number, memory: number}} Sensed */

/** @returns {Sensed} The cost of each cell in reach, where a step costs the weight of the cell that it enters. */
export function reachFrom(/** @type {number} */ cell, /** @type {number} */ points) {
  const [costs, memory] = [new Map(), bytesFor("reach_init", points)];
  store(budget, PLENTY);
  if (!call("reach_start", reach, grid, cellStruct(cell), points) && !call("reach_step", reach, grid, struct(0, 0, 0), budget)) {
    must("reach_cells", reach, places, MAX_PLACES, answer);
    for (let at = 0; at < word(answer); at++) costs.set(unpacked(word(places, 2 * at)), word(places, 2 * at + 1));
  }
  return { costs, credits: PLENTY - word(budget), memory };
}

/** @returns {Sensed} Each cell in view, at no cost. */
export function viewFrom(/** @type {number} */ cell, /** @type {number} */ radius) {
  const costs = new Map();
  clearSet();
  must("fov_start", fov, grid, struct(packed(cell), radius, 0, 0));
  must("fov_step", fov, grid, store(budget, PLENTY), set, SET_WORDS);
  eachInSet((seen) => costs.set(seen, 0));
  return { costs, credits: PLENTY - word(budget), memory: bytesFor("fov_init", radius) + 4 * SET_WORDS };
}
