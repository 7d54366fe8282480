// Draws the level, and says where on the screen each cell is.
import { CELLS, centre, columnAndRow } from "#engine";
import { element, level } from "#page";
import { isTeleport } from "#searches";
import { cellAt, doorAt, tiles, toScreen, weights } from "#world";

export const COLOURS = {
  floor: "#ece7dc", wall: "#323b4d", narrow: "#8f929c", heavy: "#7d5a2e", door: "#f2a724", teleporter: "#a45cf0",
  explored: "#3f9bf5", reach: "#2fc48d", path: "#e8402c", start: "#14935a", ink: "#10151d", agent: "#2470d6",
};
/** @type {Record<string, string>} */
const AGENT_COLOURS = { queuing: "#6b7f99", arrived: COLOURS.start, failed: COLOURS.path };

/** What is laid over a cell: nothing, or one of `TINTS`. */
export const [PLAIN, EXPLORED, NEWEST, REACHED, UNSEEN] = [0, 1, 2, 3, 4];
const TINTS = /** @type {const} */ ([[COLOURS.ink, 0], [COLOURS.explored, 0.42], [COLOURS.explored, 0.9], [COLOURS.reach, 0.5], [COLOURS.ink, 0.62]]);
export const tints = new Uint8Array(CELLS);

/**
 * @typedef {object} Scene
 * @property {number[]} [path]
 * @property {number[]} [ends]
 * @property {number} [focus]
 * @property {Map<number, number>} [costs]
 * @property {{at: number[], facing: number[], progress?: string}[]} [agents]
 */

export const canvas = /** @type {HTMLCanvasElement} */ (element("map"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

// Hexagons whose rows are shifted have those closer together, and likewise for columns. From afar they are drawn as bricks.
const [hasRows, hasColumns] = [level.stagger !== null && level.stagger < 2, level.stagger !== null && level.stagger >= 2];
const ASPECT = [hasColumns ? Math.sqrt(0.75) : 1, hasRows ? Math.sqrt(0.75) : 1];
const BRICK = [hasRows ? 2 : 1, hasColumns ? 2 : 1];
const SIZE = [level.width + (hasRows ? 0.5 : 0), level.height + (hasColumns ? 0.5 : 0)];
const CORNERS =
  level.stagger === null
    ? [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
    : [0, 1, 2, 3, 4, 5].map((at) => [Math.cos, Math.sin].map((part) => part(((at + (hasRows ? 0.5 : 0)) * Math.PI) / 3) / Math.sqrt(3)));

/** The pixels in a cell, and where the level's corner is. */
export const camera = { scale: 1, corner: [0, 0] };
const pixels = (/** @type {number[]} */ at) => at.map((it, axis) => camera.corner[axis] + it * ASPECT[axis] * camera.scale);
const units = (/** @type {number[]} */ at) => at.map((it, axis) => (it - camera.corner[axis]) / ASPECT[axis] / camera.scale);
export const pixelOf = (/** @type {number} */ cell) => pixels(toScreen(centre(cell)));
export const cellUnder = (/** @type {number[]} */ pixel) => cellAt(units(pixel));
export const viewSize = () => [canvas.clientWidth, canvas.clientHeight];
/** The view above the buttons. */
const room = () => viewSize().map((it, axis) => it - 48 * axis);
const fittingScale = () => Math.min(72, ...room().map((it, axis) => Math.max(0.92 * it, it - 48) / SIZE[axis] / ASPECT[axis]));

export function fit() {
  camera.scale = fittingScale();
  camera.corner = room().map((it, axis) => (it - SIZE[axis] * ASPECT[axis] * camera.scale) / 2);
}

/** Moves the level, but never out of sight. */
export function pan(/** @type {number[]} */ by) {
  const least = (/** @type {number} */ axis) => 40 - SIZE[axis] * ASPECT[axis] * camera.scale;
  camera.corner = camera.corner.map((it, axis) => Math.max(least(axis), Math.min(viewSize()[axis] - 40, it + by[axis])));
}

export function zoom(/** @type {number} */ factor, about = viewSize().map((it) => it / 2)) {
  const scale = Math.max(fittingScale() / 2, Math.min(96, camera.scale * factor));
  camera.corner = camera.corner.map((it, axis) => about[axis] + ((it - about[axis]) * scale) / camera.scale);
  camera.scale = scale;
}

const channels = (/** @type {string} */ colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
const mix = (/** @type {number[]} */ under, /** @type {string} */ over, /** @type {number} */ share) =>
  channels(over).map((it, at) => Math.round(under[at] + (it - under[at]) * share));

// A cell's ground is its weight, or 256 and more for what is solid.
const heaviest = weights.reduce((most, it) => Math.max(most, it), 2);
const palette = Array.from({ length: 260 * TINTS.length }, (_, index) => {
  const [ground, [tint, share]] = [index % 260, TINTS[Math.floor(index / 260)]];
  const heaviness = Math.min(1, Math.log(Math.max(1, ground)) / Math.log(heaviest));
  const base = ground < 256 ? mix(channels(COLOURS.floor), COLOURS.heavy, 0.7 * heaviness) : channels(ground === 257 ? COLOURS.wall : COLOURS.narrow);
  return mix(base, tint, share);
});
const words = Uint32Array.from(palette, ([red, green, blue]) => 0xff000000 | (blue << 16) | (green << 8) | red);
const colourOf = (/** @type {number} */ cell) => 260 * tints[cell] + (tiles[cell] ? 256 + tiles[cell] : weights[cell]);

const far = new OffscreenCanvas(SIZE[0] * BRICK[0], SIZE[1] * BRICK[1]);
const image = new ImageData(far.width, far.height);

function drawFromAfar() {
  const [out, next] = [new Uint32Array(image.data.buffer), hasRows ? 1 : hasColumns ? far.width : 0];
  for (let y = 0, cell = 0; y < level.height; y++) {
    for (let x = 0; x < level.width; x++, cell++) {
      const at = y * BRICK[1] * far.width + x * BRICK[0] + next * (((hasRows ? y : x) ^ (level.stagger ?? 0)) & 1);
      out[at] = out[at + next] = words[colourOf(cell)];
    }
  }
  far.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = camera.scale * devicePixelRatio < 2;
  pen.drawImage(far, camera.corner[0], camera.corner[1], SIZE[0] * ASPECT[0] * camera.scale, SIZE[1] * ASPECT[1] * camera.scale);
}

function outline(/** @type {number} */ cell, inset = 0) {
  const [x, y] = pixelOf(cell);
  pen.beginPath();
  for (const [across, down] of CORNERS) pen.lineTo(x + across * (camera.scale - inset), y + down * (camera.scale - inset));
  pen.closePath();
}

function drawFromNear() {
  const [[left, top], [right, bottom]] = [units([0, 0]), units(viewSize())].map((at) => at.map(Math.floor));
  Object.assign(pen, { strokeStyle: "#10151d30", lineWidth: 1 });
  for (let y = Math.max(0, top - 1); y < Math.min(level.height, bottom + 2); y++) {
    for (let x = Math.max(0, left - 1); x < Math.min(level.width, right + 2); x++) {
      outline(y * level.width + x, -1);
      fill(`rgb(${palette[colourOf(y * level.width + x)]})`);
      pen.stroke();
    }
  }
}

function fill(/** @type {string} */ colour) {
  pen.fillStyle = colour;
  pen.fill();
}

function stroke(/** @type {string} */ colour, /** @type {number} */ width, /** @type {number[]} */ dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round", lineCap: "round" });
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

function disc(/** @type {number[]} */ [x, y], /** @type {number} */ radius, /** @type {string} */ colour, rim = "#fff") {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  fill(colour);
  stroke(rim, Math.min(2, radius / 3));
}

function write(/** @type {string} */ text, /** @type {number[]} */ [x, y], /** @type {number} */ size, /** @type {string} */ colour) {
  Object.assign(pen, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle", fillStyle: colour });
  pen.fillText(text, x, y);
}

function drawThings(/** @type {Scene} */ { costs }) {
  const radius = Math.max(3.5, 0.26 * camera.scale);
  for (const cell of doorAt.keys()) {
    outline(cell, camera.scale / 6);
    if (tiles[cell]) fill(COLOURS.door);
    stroke(COLOURS.door, Math.max(1.5, camera.scale / 9));
  }
  for (const { cell } of level.places) doorAt.has(cell) || costs?.get(cell) || disc(pixelOf(cell), 2.5, COLOURS.ink);
  for (const { from, to } of level.teleporters) {
    const [[x0, y0], [x1, y1]] = [pixelOf(from), pixelOf(to)];
    pen.beginPath();
    pen.moveTo(x0, y0);
    pen.quadraticCurveTo((x0 + x1) / 2 + (y1 - y0) / 5, (y0 + y1) / 2 - (x1 - x0) / 5, x1, y1);
    stroke(COLOURS.teleporter, 2, [2, 6]);
    disc([x0, y0], radius, COLOURS.teleporter);
    disc([x1, y1], 0.6 * radius, "#fff", COLOURS.teleporter);
  }
}

/** A name that would cover another, or a cell's cost, is left out until there is room. */
function drawNames(/** @type {Scene} */ { ends = [], costs }) {
  const [taken, [width, height]] = [/** @type {number[][]} */ ([]), viewSize()];
  for (const { name, cell } of level.places) {
    const [x, y] = pixelOf(cell);
    if (x < 0 || y < 0 || x > width || y > height || taken.length > 200) continue;
    const text = name.length > 32 ? `${name.slice(0, 31)}…` : name;
    pen.font = "600 11px system-ui, sans-serif";
    const half = pen.measureText(text).width / 2 + 5;
    const [across, above] = [Math.max(half, Math.min(width - half, x)), y - Math.max(ends.includes(cell) ? 21 : 13, 0.5 * camera.scale + 9)];
    if (taken.some(([a, b, other]) => Math.abs(a - across) < half + other && Math.abs(b - above) < 18)) continue;
    if ([-half, 0, half].some((aside) => costs?.get(cellUnder([across + aside, above])))) continue;
    taken.push([across, above, half]);
    pen.beginPath();
    pen.roundRect(across - half, above - 8, 2 * half, 16, 4);
    fill("#10151da8");
    write(text, [across, above + 1], 11, "#fff");
  }
}

function drawPath(/** @type {number[]} */ path) {
  pen.beginPath();
  path.forEach((cell, at) => {
    const [x, y] = pixelOf(cell);
    if (at && !isTeleport(path[at - 1], cell)) pen.lineTo(x, y);
    else pen.moveTo(x, y);
  });
  const width = Math.max(2.5, Math.min(7, camera.scale / 4));
  stroke("#fff", width + 2.5);
  stroke(COLOURS.path, width);
}

export const markerRadius = () => Math.max(10, 0.42 * camera.scale);

export function draw(/** @type {Scene} */ scene) {
  const [width, height] = viewSize().map((it) => Math.round(it * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  if (camera.scale < (level.stagger === null ? 16 : 11)) drawFromAfar();
  else drawFromNear();
  drawThings(scene);
  drawPath(scene.path ?? []);
  drawNames(scene);
  for (const [cell, cost] of camera.scale < 16 ? [] : (scene.costs ?? [])) {
    if (cost) write(`${cost}`, pixelOf(cell), Math.min(16, camera.scale / 2), COLOURS.ink);
  }
  for (const { at, facing, progress } of scene.agents ?? []) {
    const [[x, y], radius, length] = [pixels(at), Math.max(2.5, 0.36 * camera.scale), Math.hypot(...facing) || Infinity];
    disc([x, y], radius, AGENT_COLOURS[progress ?? ""] ?? COLOURS.agent);
    disc([x + (0.5 * radius * facing[0]) / length, y + (0.5 * radius * facing[1]) / length], radius / 6, "#fff");
  }
  scene.ends?.forEach((cell, at) => {
    disc(pixelOf(cell), markerRadius(), at ? COLOURS.path : COLOURS.start);
    write("SG"[at], pixelOf(cell).map((it, axis) => it + axis), 1.15 * markerRadius(), "#fff");
  });
  if (scene.focus !== undefined && !scene.ends?.includes(scene.focus)) {
    outline(scene.focus, Math.min(0, camera.scale - 9));
    stroke(COLOURS.ink, 4);
    stroke("#fff", 2);
  }
}

/** What a cell is, in a few words. */
export function describe(/** @type {number} */ cell) {
  const ground = doorAt.has(cell)
    ? `door, ${tiles[cell] ? "shut" : "open"}`
    : [weights[cell] > 1 ? `weight ${weights[cell]}` : "open", "wall", "too near a wall"][tiles[cell]];
  const links = level.teleporters.filter((it) => it.from === cell).map((it) => `teleporter to ${columnAndRow(it.to)}`);
  return [columnAndRow(cell), ground, ...links, ...level.places.filter((it) => it.cell === cell).map((it) => it.name)].join(" · ");
}
