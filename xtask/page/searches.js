// The algorithms, and one search that is stepped a frame at a time.
import {
  C, CELLS, SET_WORDS, allocate, answer, budget, bytesFor, call, cellStruct, clearSet, columnAndRow, decode, job, lend, must, set, store,
  unpacked, word,
} from "#engine";
import { level } from "#page";
import { MAX_EDITS, MAX_OPEN, OPENED_BYTES, doorAt, edits, fieldInit, grid, isPending, overlay, plainSearch, weights } from "#world";

/**
 * @typedef {object} Engine
 * @property {(start: number, goal: number) => number} start
 * @property {() => number} step Works while the budget lasts.
 * @property {() => {path: number[], cost?: number}} answer The cells after the start.
 * @property {() => number} explore Fills the set with the cells explored, and gives the bytes of RAM that were needed.
 */

const cellsAt = allocate(4 * CELLS);
const [count, found, peak] = [allocate(4), allocate(12), allocate(8)];

/**
 * Any job with `_start` and `_step`.
 * @param {string} kind
 * @param {number} world
 * @param {(nodes: number, open: number) => number[]} capacities
 * @returns {Engine & {job: number}}
 */
function searching(kind, world, capacities) {
  const it = job(`${kind}_init`, ...capacities(MAX_OPEN, kind === "search" ? 2 * CELLS : MAX_OPEN));
  const step = () => call(`${kind}_step`, it, world, budget, found);
  return {
    job: it,
    start: (start, goal) => call(`${kind}_start`, it, world, cellStruct(start), cellStruct(goal)),
    step: () =>
      step() ||
      (kind === "search" || kind === "labels"
        ? call(`${kind}_write`, it, world, budget, cellsAt, CELLS, count)
        : call(`${kind}_path`, it, cellsAt, CELLS, count)),
    answer: () => ({ path: Array.from({ length: word(count) }, (_, at) => unpacked(word(cellsAt, at))), cost: word(found, 1) }),
    explore() {
      if (kind !== "labels") must(`${kind}_explored`, it, world, set, SET_WORDS, peak);
      return bytesFor(`${kind}_init`, ...capacities(word(peak), word(peak, 1)));
    },
  };
}

/**
 * Jump point search begins by clearing as many nodes as it has room for. So a first run finds the room that a game would give it.
 * @returns {Engine}
 */
function jumping(/** @type {number} */ bits) {
  const it = searching("jps", bits, (nodes, entries) => [nodes, entries]);
  const size = bytesFor("jps_init", MAX_OPEN, MAX_OPEN);
  const begin = (/** @type {number} */ nodes, /** @type {number} */ start, /** @type {number} */ goal) => {
    must("jps_init", answer, it.job, size, Math.min(MAX_OPEN, nodes), MAX_OPEN);
    return it.start(start, goal);
  };
  return {
    ...it,
    start(start, goal) {
      store(budget, 2 ** 31 - 1);
      if (!begin(MAX_OPEN, start, goal)) it.step();
      it.explore();
      return begin(8 + Math.ceil(1.25 * word(peak)), start, goal);
    },
  };
}

/**
 * A table or a field, which is asked for one move at a time.
 * @param {number} price
 * @param {(from: number, goal: number) => number} next Writes the next cell as the answer.
 */
function following(price, next) {
  let [cells, goal] = [[0], 0];
  return {
    start(/** @type {number} */ start, /** @type {number} */ end) {
      [cells, goal] = [[start], end];
      return C.OK;
    },
    step() {
      for (let at = cells[cells.length - 1]; at !== goal; at = unpacked(word(answer)), cells.push(at)) {
        const status = call("budget_spend", budget, price) || next(cellStruct(at), cellStruct(goal));
        if (status) return status;
        // A field leads as near to a solid goal as it can.
        if (unpacked(word(answer)) === at) return C.GOAL_IN_WALL;
      }
      return C.OK;
    },
    answer: () => ({ path: cells.slice(1) }),
    explore: () => 0,
  };
}

/** @returns {Engine} */
function field() {
  const [it, source] = [job(fieldInit, CELLS, MAX_OPEN), allocate(4)];
  const size = bytesFor(fieldInit, CELLS, MAX_OPEN);
  const walk = following(C.FIELD_NEXT_CREDITS, (from) => call("field_next", it, grid, from, answer));
  let from = 0;
  return {
    start(start, goal) {
      // A new field, since one that is started again first finishes the flood that is under way.
      must(fieldInit, answer, it, size, CELLS, MAX_OPEN);
      store(source, word(cellStruct(goal)));
      from = start;
      return walk.start(start, goal) || call("field_start", it, grid, -1);
    },
    step: () => call("field_step", it, grid, source, 1, budget) || walk.step(),
    answer: () => ({ ...walk.answer(), cost: call("field_cost", it, cellStruct(from), answer) ? undefined : word(answer) }),
    explore() {
      must("field_explored", it, grid, set, SET_WORDS, peak);
      return bytesFor(fieldInit, CELLS, word(peak, 1));
    },
  };
}

/** Opens an algorithm's baked data, and gives the struct that holds it. */
function open(/** @type {string} */ algorithm, /** @type {string} */ opener, /** @type {number[]} */ ...more) {
  const opened = allocate(OPENED_BYTES);
  must(opener, opened, ...more, ...lend(decode(level.baked[algorithm].data ?? "")));
  return opened;
}

/** @type {<T>(make: () => T) => () => T} */
const once = (make) => {
  /** @type {ReturnType<typeof make> | undefined} */
  let made;
  return () => (made ??= make());
};

const onCells = (/** @type {string} */ kind) => searching(kind, grid, (_, entries) => [CELLS, entries]);
const general = once(() => onCells("search"));

const byStrategy = (/** @type {string} */ name) => () => {
  must("search_set_strategy", general().job, C[`STRATEGY_${name}`]);
  return general();
};

const [table] = Object.keys(level.baked).filter((name) => name !== "jps" && name !== "labels");

/** @type {Record<string, {label: string, engine: () => Engine, refusal?: () => string | undefined, isFixed?: boolean}>} */
export const ALGORITHMS = {
  astar: { label: "A*", engine: plainSearch === "search" ? byStrategy("A_STAR") : once(() => onCells(plainSearch)) },
  jps: {
    label: "Jump points",
    refusal: () => level.baked.jps.refusal ?? (edits.size > MAX_EDITS ? `it takes at most ${MAX_EDITS} changed cells` : undefined),
    engine: once(() => {
      const bits = open("jps", "bit_grid_open");
      must("bit_grid_set_doors", bits, overlay);
      return jumping(bits);
    }),
  },
  labels: {
    label: "Hub labels",
    isFixed: true,
    refusal: () =>
      level.baked.labels.refusal ??
      (edits.size > MAX_EDITS || [...edits].some((cell) => !doorAt.has(cell)) ? "they are baked, so only doors can change" : undefined),
    engine: once(() => {
      const labels = open("labels", "grid_open_labels", allocate(OPENED_BYTES));
      must("grid_set_doors", labels, overlay);
      return searching("labels", labels, () => level.baked.labels.capacities ?? []);
    }),
  },
  [table]: {
    label: `Table, ${table}`,
    isFixed: true,
    refusal: () => level.baked[table].refusal ?? (edits.size ? "it is baked, so no door or wall can change" : undefined),
    engine: once(() => {
      const it = open(table, `table_open_${table}`);
      return following(C.TABLE_CREDITS, (from, goal) => call("table_next", it, from, goal, answer));
    }),
  },
  field: { label: "Distance field", engine: once(field) },
  dijkstra: { label: "Dijkstra", engine: byStrategy("DIJKSTRA") },
  greedy: { label: "Greedy", engine: byStrategy("GREEDY") },
  bfs: { label: "Breadth-first", engine: byStrategy("BREADTH_FIRST") },
  dfs: { label: "Depth-first", engine: byStrategy("DEPTH_FIRST") },
};

export class Search {
  frames = 0;
  credits = 0;

  constructor(/** @type {string} */ algorithm, /** @type {number[]} */ [start, goal]) {
    this.start = start;
    this.engine = ALGORITHMS[algorithm].engine();
    this.status = this.engine.start(start, goal) || C.PENDING;
  }

  /** Goes on until it ends, or has had so many frames in all. */
  runTo(/** @type {number} */ frames, /** @type {number} */ credits) {
    for (; isPending(this.status) && this.frames < frames; this.frames++) {
      store(budget, credits);
      this.status = this.engine.step();
      this.credits += credits - word(budget);
    }
    clearSet();
    const { path, cost } = this.status === C.OK ? this.engine.answer() : {};
    return { path: path ? [this.start, ...path] : [], cost, memory: this.engine.explore() };
  }
}

/** A route takes a step in place of a teleport if that is no dearer. */
export function isTeleport(/** @type {number} */ from, /** @type {number} */ to) {
  const [[x0, y0], [x1, y1]] = [columnAndRow(from), columnAndRow(to)];
  const isFar = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0)) > 1;
  return level.teleporters.some((it) => it.from === from && it.to === to && (isFar || it.cost < 12 * weights[to]));
}

/** In cells, as `path` gives it: a teleport counts as nothing, and a step between hexagons as one. */
export function lengthOf(/** @type {number[]} */ path) {
  return path.slice(1).reduce((sum, to, at) => {
    const [[x0, y0], [x1, y1]] = [columnAndRow(path[at]), columnAndRow(to)];
    return sum + (isTeleport(path[at], to) ? 0 : level.stagger === null ? Math.hypot(x1 - x0, y1 - y0) : 1);
  }, 0);
}
