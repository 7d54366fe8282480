// Thimble's C library, as WebAssembly. A struct is passed by a pointer to a copy of it.
import { level } from "#page";

/** The header's constants, without `THIMBLE_`. */
export const C = level.constants;
export const CELLS = level.width * level.height;

export const decode = (/** @type {string} */ text) => Uint8Array.from(atob(text), (it) => it.charCodeAt(0));

const { exports } = (await WebAssembly.instantiate(decode(level.module))).instance;
const memory = /** @type {WebAssembly.Memory} */ (exports.memory);

// The memory grows once, so that views of it last. Nothing is ever freed.
const bakedBytes = Object.values(level.baked).reduce((sum, it) => sum + (it.data?.length ?? 0), 0);
let top = memory.grow(Math.ceil((64 * CELLS + bakedBytes) / 65536) + 128) * 65536;
export const bytes = new Uint8Array(memory.buffer);
const words = new Int32Array(memory.buffer);

export function allocate(/** @type {number} */ size) {
  const start = top;
  top += Math.ceil(size / 8) * 8;
  return start;
}

/** Copies bytes in, and gives the pointer and the size. */
export function lend(/** @type {Uint8Array} */ data) {
  const start = allocate(data.length);
  bytes.set(data, start);
  return [start, data.length];
}

export const word = (/** @type {number} */ pointer, index = 0) => words[pointer / 4 + index];

/** Writes words, and gives the pointer back. */
export function store(/** @type {number} */ pointer, /** @type {number[]} */ ...values) {
  words.set(values, pointer / 4);
  return pointer;
}

/** A place for any small answer. */
export const answer = allocate(32);
export const budget = allocate(4);

const scratch = allocate(4 * 16);
let turn = 0;

/** A struct of up to four words, which lasts for one call. */
export const struct = (/** @type {number[]} */ ...values) => store(scratch + 16 * (turn++ % 4), ...values);

export const columnAndRow = (/** @type {number} */ cell) => [cell % level.width, Math.floor(cell / level.width)];
export const packed = (/** @type {number} */ cell) => (cell % level.width) | (Math.floor(cell / level.width) << 16);
export const cellStruct = (/** @type {number} */ cell) => struct(packed(cell));
export const centre = (/** @type {number} */ cell) => struct(...columnAndRow(cell).map((it) => 256 * it + 128));

/** The `thimble_cell` in a word, or -1 if it is off the map. */
export function unpacked(/** @type {number} */ value) {
  const [x, y] = [value & 0xffff, value >>> 16];
  return x < level.width && y < level.height ? y * level.width + x : -1;
}

export function call(/** @type {string} */ name, /** @type {number[]} */ ...values) {
  return /** @type {(...values: number[]) => number} */ (exports[`thimble_${name}`])(...values);
}

/** A status in plain words, such as "goal in wall". */
export function inWords(/** @type {number} */ status) {
  const name = Object.keys(C).find((key) => C[key] === status) ?? "";
  return name.toLowerCase().replaceAll("_", " ");
}

/** For a call that only a fault of this script could make fail. */
export function must(/** @type {string} */ name, /** @type {number[]} */ ...values) {
  const status = call(name, ...values);
  if (status < 0) throw new Error(`thimble_${name}: ${inWords(status)}`);
}

/** What the header's `_BYTES` macro would give: the least memory that this `_init` takes. */
export function bytesFor(/** @type {string} */ init, /** @type {number[]} */ ...capacities) {
  let [tooFew, enough] = [0, bytes.length - top];
  while (enough - tooFew > 8) {
    const size = Math.floor((tooFew + enough) / 16) * 8;
    if (call(init, answer, top, size, ...capacities) === C.OK) enough = size;
    else tooFew = size;
  }
  return enough;
}

export function job(/** @type {string} */ init, /** @type {number[]} */ ...capacities) {
  const size = bytesFor(init, ...capacities);
  must(init, answer, allocate(size), size, ...capacities);
  return word(answer);
}

/** A set of cells, with a bit for each. */
export const SET_WORDS = Math.ceil(level.width / 32) * level.height;
export const set = allocate(4 * SET_WORDS);
export const clearSet = () => words.fill(0, set / 4, set / 4 + SET_WORDS);

export function eachInSet(/** @type {(cell: number) => void} */ visit) {
  const rowWords = SET_WORDS / level.height;
  for (let at = 0; at < SET_WORDS; at++) {
    const first = Math.floor(at / rowWords) * level.width + 32 * (at % rowWords);
    for (let bits = word(set, at); bits; bits &= bits - 1) visit(first + 31 - Math.clz32(bits & -bits));
  }
}
