// The level as it is now, with the doors that have been shut and the walls that have been painted.
import {
  C, CELLS, SET_WORDS, allocate, answer, budget, bytes, bytesFor, call, cellStruct, decode, eachInSet, job, lend, must, packed, set, store,
  struct, unpacked, word,
} from "#engine";
import { level } from "#page";

/** Room for any struct that holds a level. */
export const OPENED_BYTES = 256;
export const MAX_EDITS = 128;

const drawn = decode(level.tiles);
const [tilesAt] = lend(drawn);

/** 0 is open, 1 is solid, and 2 is too near a wall for the agent's radius. */
export const tiles = bytes.subarray(tilesAt, tilesAt + CELLS);
export const weights = level.weights ? decode(level.weights) : new Uint8Array(CELLS).fill(1);
export const doorAt = new Map(level.doors.flatMap((door) => door.map((cell) => [cell, door])));

/** The cells that differ from the level as it was drawn. */
export const edits = /** @type {Set<number>} */ (new Set());

export const grid = allocate(OPENED_BYTES);
/** The same edits, for baked data. */
export const overlay = job("doors_init", MAX_EDITS);

const [baked, weightBytes, overlayBytes] = [lend(decode(level.grid)), lend(weights), bytesFor("doors_init", MAX_EDITS)];
const links = allocate(12 * level.teleporters.length);
level.teleporters.forEach((it, at) => store(links + 12 * at, packed(it.from), packed(it.to), it.cost));

/** Brings the grid up to date. As in a game, it is the baked level under an overlay, or else tiles if that cannot hold the edits. */
export function openGrid() {
  must("doors_init", answer, overlay, overlayBytes, MAX_EDITS);
  if (edits.size <= MAX_EDITS) {
    for (const cell of edits) must(tiles[cell] ? "doors_block" : "doors_open", overlay, cellStruct(cell));
    must("grid_open", grid, ...baked);
    must("grid_set_doors", grid, overlay);
  } else {
    must("grid_open_tiles", grid, tilesAt, CELLS, level.width, level.height, 1, level.moves);
    if (level.weights) must("grid_set_weights", grid, ...weightBytes);
    if (level.stagger !== null) must("grid_set_hexagons", grid, level.stagger);
  }
  must("grid_set_teleporters", grid, links, level.teleporters.length);
}
openGrid();

export function setSolid(/** @type {number} */ cell, /** @type {boolean} */ isSolid) {
  const isEdit = isSolid !== drawn[cell] > 0;
  tiles[cell] = isEdit ? Number(isSolid) : drawn[cell];
  if (isEdit) edits.add(cell);
  else edits.delete(cell);
}

export function undo() {
  tiles.set(drawn);
  edits.clear();
}

/** Where a point of the level is drawn, in columns and rows. */
export function toScreen(/** @type {number} */ point) {
  must("grid_to_screen", grid, point, answer);
  return [word(answer) / 256, word(answer, 1) / 256];
}

/** The cell that is drawn there, or -1. */
export function cellAt(/** @type {number[]} */ [x, y]) {
  if (!(Math.abs(x) < 2 * level.width && Math.abs(y) < 2 * level.height)) return -1;
  must("grid_cell_at", grid, struct(Math.floor(256 * x), Math.floor(256 * y)), answer);
  return unpacked(word(answer));
}

/** The engine that `path --algo astar` would choose for this level. */
export const plainSearch = level.teleporters.length ? "search" : level.weights ? "weighted" : "astar";
export const fieldInit = plainSearch === "astar" ? "field_init" : "field_init_weighted";
export const MAX_OPEN = 65535;
export const isPending = (/** @type {number} */ status) => status === C.PENDING;

const flood = job(fieldInit, CELLS, MAX_OPEN);

/** Visits each open cell from which a goal can be reached at up to this cost. */
export function eachNear(/** @type {number} */ goal, /** @type {number} */ limit, /** @type {(cell: number, cost: number) => void} */ visit) {
  must("field_start", flood, grid, limit);
  call("field_step", flood, grid, cellStruct(goal), 1, store(budget, 2 ** 31 - 1));
  must("field_explored", flood, grid, set, SET_WORDS, answer);
  eachInSet((cell) => tiles[cell] || call("field_cost", flood, cellStruct(cell), answer) || visit(cell, word(answer)));
}
