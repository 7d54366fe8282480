// A crowd that chases one cell.
import { C, CELLS, allocate, answer, budget, bytesFor, centre, job, must, store, struct, word } from "#engine";
import { level } from "#page";
import { MAX_OPEN, eachNear, grid, plainSearch, toScreen } from "#world";

const MAX_AGENTS = 200;
/** An eighth of a cell a frame, as in the `crowd` command. */
const SPEED = 32;
/** More than any board has, and little enough for a browser's frame. */
const FRAME_CREDITS = 8_000_000;
/** Agents are released within so many steps of the goal. */
const NEAR = 40;
const STATE_BYTES = 24;
export const PROGRESS = ["waiting", "moving", "queuing", "arrived", "failed"];

/** @type {Record<string, {label: string, init: string, sizes: number[], refusal?: () => string | undefined}>} */
export const SHARINGS = {
  none: { label: "Passing through", init: "crowd_init", sizes: [] },
  tiles: { label: "Holding tiles", init: "crowd_init_tiles", sizes: [level.width, level.height] },
  bodies: {
    label: "Steering",
    init: "crowd_init_bodies",
    sizes: [],
    refusal: () => (level.stagger === null ? undefined : "round bodies need squares, and the level has hexagons"),
  },
};

const size = Math.max(...Object.values(SHARINGS).map((it) => bytesFor(it.init, MAX_AGENTS, ...it.sizes)));
const [crowd, states] = [allocate(size), allocate(STATE_BYTES * MAX_AGENTS)];
const finder = job(`${plainSearch}_init`, CELLS, MAX_OPEN);

/** The two words of each `thimble_agent`. */
let agents = /** @type {number[][]} */ ([]);

/** Puts agents on cells from which the goal can be reached. */
export function release(/** @type {string} */ sharing, /** @type {number} */ count, /** @type {number} */ goal) {
  must(SHARINGS[sharing].init, answer, crowd, size, MAX_AGENTS, ...SHARINGS[sharing].sizes);
  must(`crowd_use_${plainSearch}`, crowd, finder);
  const free = /** @type {number[]} */ ([]);
  eachNear(goal, 12 * NEAR, (cell) => free.push(cell));
  agents = Array.from({ length: Math.min(count, Math.ceil(free.length / 2)) }, () => {
    must("crowd_add", crowd, centre(free.splice(Math.random() * free.length, 1)[0]), SPEED, answer);
    return [word(answer), word(answer, 1)];
  });
}

/** For when a door or a wall has changed. */
export const replan = () => agents.forEach((agent) => must("crowd_replan", crowd, struct(...agent)));

export function walk(/** @type {number} */ goal) {
  for (const agent of agents) must("crowd_go", crowd, struct(...agent), centre(goal));
  must("crowd_update", crowd, grid, store(budget, FRAME_CREDITS));
  must("crowd_read_all", crowd, states, MAX_AGENTS);
  const read = agents.map(([index]) => {
    const [x, y, east, south, progress] = [0, 1, 2, 3, 4].map((at) => word(states + STATE_BYTES * index, at));
    const [at, ahead] = [toScreen(struct(x, y)), toScreen(struct(x + (east >> 3), y + (south >> 3)))];
    return { at, facing: [ahead[0] - at[0], ahead[1] - at[1]], progress: PROGRESS.find((it) => C[`AGENT_${it.toUpperCase()}`] === progress) };
  });
  return { agents: read, credits: FRAME_CREDITS - word(budget) };
}
