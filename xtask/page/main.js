// The tools, and what the page shows for each. Input only marks what is stale, and each frame of the browser's redoes that once.
import * as crowd from "#crowd";
import { C, columnAndRow, eachInSet, inWords } from "#engine";
import { listen } from "#input";
import { choice, element, inBytes, input, level, show, slider } from "#page";
import { COLOURS, EXPLORED, NEWEST, PLAIN, REACHED, UNSEEN, describe, draw, markerRadius, pixelOf, tints } from "#picture";
import { ALGORITHMS, Search, lengthOf } from "#searches";
import { reachFrom, viewFrom } from "#senses";
import { doorAt, eachNear, edits, isPending, openGrid, setSolid, tiles, undo } from "#world";

const FRAME_MS = 1000 / 60;
/** A search that takes fewer frames than this is played more slowly. */
const LEAST_PLAY_FRAMES = 100;

/** Of these cells, the one with the longest way to a goal. */
function farthestFrom(/** @type {number} */ goal, /** @type {(cell: number) => boolean} */ counts) {
  let farthest = [goal, 0];
  eachNear(goal, -1, (cell, cost) => cost > farthest[1] && counts(cell) && (farthest = [cell, cost]));
  return farthest[0];
}

/** The first place and the one that is farthest from it, or else two cells that are far apart. */
function firstEnds() {
  const places = new Set(level.places.map((it) => it.cell).filter((cell) => !tiles[cell] && !doorAt.has(cell)));
  const open = [...tiles.keys()].filter((cell) => !tiles[cell]);
  const [start = farthestFrom(open[open.length >> 1], () => true)] = places;
  const place = farthestFrom(start, (cell) => places.has(cell));
  return [start, place === start ? farthestFrom(start, () => true) : place];
}

const ends = firstEnds();

/** @type {import("#picture").Scene} */
let scene = {};
/** @type {Search | undefined} */
let search;
let [cursor, isStale, isAsked, totalFrames, walkedAt] = [ends[1], true, false, 0, 0];
/** When the search began to play, while it does. */
let playedAt = /** @type {number | undefined} */ (undefined);

function redraw() {
  if (!isAsked) requestAnimationFrame(frame);
  isAsked = true;
}

function redo() {
  isStale = true;
  redraw();
}

const release = () => crowd.release(sharing.value(), agents(), cursor);

const algorithm = choice("algorithm", ALGORITHMS, level.algorithm, redo);
const sharing = choice("sharing", crowd.SHARINGS, "tiles", release);
const credits = slider("credits", redo, (position) => [1, 2, 5][position % 3] * 10 ** (3 + Math.floor(position / 3)));
const [agents, points, radius] = [slider("agents", release), slider("points", redo), slider("radius", redo)];

const doorHint = doorAt.size ? " Click a door to shut it." : "";

/** @type {Record<string, {label: string, hint: string, refusal?: () => string | undefined}>} */
const TOOLS = {
  path: { label: "Path", hint: `Drag S or G, or click to move the goal.${doorHint}` },
  walls: {
    label: "Walls",
    hint: "Drag to paint walls, or from a wall to erase. Two fingers or the right button pan.",
    refusal: () => (ALGORITHMS[algorithm.value()].isFixed ? "the algorithm that is chosen under Path has baked walls" : undefined),
  },
  crowd: { label: "Crowd", hint: `They chase the pointer.${doorHint}` },
  reach: { label: "Reach", hint: "Point at a cell. A step costs the weight of the cell that it enters." },
  view: { label: "View", hint: "Point at a cell, to see what can be seen from it." },
};
const tool = choice("tool", TOOLS, "path", () => {
  if (tool.value() === "crowd") release();
  redo();
});
const showsSearch = () => tool.value() === "path" || tool.value() === "walls";

/** Shows the search as it is after so many frames. */
function runTo(/** @type {number} */ frames) {
  const refusal = ALGORITHMS[algorithm.value()].refusal?.();
  const goesOn = search !== undefined && frames >= search.frames && search.frames > 0;
  if (!goesOn) search = refusal ? undefined : new Search(algorithm.value(), ends);
  const { path, cost, memory } = search?.runTo(frames, credits()) ?? { path: [], memory: 0 };
  const status = search?.status ?? C.BAD_ARGUMENT;
  let explored = 0;
  if (!goesOn) tints.fill(PLAIN);
  if (search) eachInSet((cell) => ((tints[cell] = goesOn && isPending(status) && !tints[cell] ? NEWEST : EXPLORED), explored++));
  scene = { path, ends };
  element("result").classList.toggle("fault", status < 0);
  show({
    result: refusal ? `Not now: ${refusal}` : status < 0 ? `No path: ${inWords(status)}`.replace(": no path", "") : isPending(status) ? "Searching…" : "Found",
    length: path.length ? lengthOf(path) : "–",
    cost: cost === undefined ? "–" : cost / 12,
    explored,
    spent: search?.credits ?? 0,
    frames: search?.frames ?? 0,
    memory: inBytes(memory),
    path: path.map(columnAndRow).join(" "),
  });
  if (frames === Infinity) input("frame").max = `${(totalFrames = search?.frames ?? 0)}`;
  input("frame").value = `${search?.frames ?? 0}`;
}

function sense() {
  const isReach = tool.value() === "reach";
  const { costs, credits: spent, memory } = isReach ? reachFrom(cursor, points()) : viewFrom(cursor, radius());
  tints.fill(isReach ? PLAIN : UNSEEN);
  for (const cell of costs.keys()) tints[cell] = isReach ? REACHED : PLAIN;
  scene = { costs };
  show({ cells: costs.size, "sense-spent": spent, "sense-memory": inBytes(memory) });
}

function walk(/** @type {number} */ now) {
  // At 60 frames a second, whatever the screen's rate.
  if (now - walkedAt < 0.9 * FRAME_MS) return;
  walkedAt = Math.max(walkedAt + FRAME_MS, now - FRAME_MS);
  const { agents: all, credits: spent } = crowd.walk(cursor);
  scene = { agents: all };
  for (const progress of crowd.PROGRESS) show({ [progress]: all.filter((it) => it.progress === progress).length });
  show({ "crowd-spent": spent });
}

function frame(/** @type {number} */ now) {
  isAsked = false;
  if (isStale) {
    [isStale, search, playedAt, scene] = [false, undefined, undefined, {}];
    openGrid();
    crowd.replan();
    [algorithm, sharing, tool].forEach((it) => it.update());
    for (const part of document.querySelectorAll("[data-tools]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-tools")?.includes(tool.value()));
    }
    element("undo").hidden = !edits.size;
    tints.fill(PLAIN);
    if (showsSearch()) runTo(Infinity);
    else if (tool.value() !== "crowd") sense();
  }
  if (playedAt !== undefined) {
    const frames = Math.floor(((now - playedAt) / FRAME_MS) * Math.min(1, totalFrames / LEAST_PLAY_FRAMES));
    if (frames > (search?.frames ?? 0)) runTo(frames);
    if (frames >= totalFrames) playedAt = undefined;
  }
  if (tool.value() === "crowd") walk(now);
  show({ play: playedAt === undefined ? "Play" : "Pause", hint: TOOLS[tool.value()].hint, cell: describe(cursor) });
  draw({ ...scene, focus: cursor });
  if (playedAt !== undefined || tool.value() === "crowd") redraw();
}

function play() {
  if (playedAt !== undefined || !showsSearch()) {
    playedAt = undefined;
  } else {
    if (!search || !isPending(search.status)) runTo(0);
    playedAt = performance.now() - (search?.frames ?? 0) * FRAME_MS * Math.max(1, LEAST_PLAY_FRAMES / Math.max(1, totalFrames));
  }
  redraw();
}

function change(/** @type {number[]} */ cells, /** @type {boolean} */ isSolid) {
  cells.forEach((cell) => setSolid(cell, isSolid));
  redo();
}

const moveEnd = (/** @type {number} */ end) => (/** @type {number} */ cell) => {
  if (tiles[cell] || ends[end] === cell) return;
  ends[end] = cell;
  redo();
};

function click(/** @type {number} */ cell) {
  const door = doorAt.get(cell);
  if (door || tool.value() === "walls") change(door ?? [cell], !tiles[cell]);
  else if (tool.value() === "path") moveEnd(1)(cell);
}

function point(/** @type {number} */ cell) {
  if (cell !== cursor && (tool.value() === "reach" || tool.value() === "view")) isStale = true;
  cursor = cell;
}

listen({
  grab(cell, [x, y]) {
    if (!showsSearch()) return point;
    const gaps = ends.map(pixelOf).map(([a, b]) => Math.hypot(a - x, b - y));
    const [nearest, isSolid] = [gaps[0] < gaps[1] ? 0 : 1, !tiles[cell]];
    if (gaps[nearest] < markerRadius() + 8) return moveEnd(nearest);
    return tool.value() === "walls" && cell >= 0 ? (it) => ends.includes(it) || change([it], isSolid) : undefined;
  },
  click,
  point,
  cursor: () => cursor,
  keys: { enter: click, " ": click, s: moveEnd(0), g: moveEnd(1), p: play },
  redraw,
});

element("play").onclick = play;
element("release").onclick = release;
element("undo").onclick = () => (undo(), redo());
input("frame").oninput = () => {
  playedAt = undefined;
  runTo(input("frame").valueAsNumber);
  redraw();
};

const shape = level.stagger !== null ? "hexagons" : `squares, ${level.moves === C.MOVES_FOUR ? "four" : "eight"} moves`;
const turned = level.isTurned ? ". Its diamonds are turned upright, so columns and rows are the game's, and not the editor's" : "";
document.title = `${level.title} · Thimble`;
show({ title: level.title, about: `${level.width} × ${level.height} ${shape}${turned}` });
for (const [name, colour, isThere] of /** @type {const} */ ([
  ["Wall", COLOURS.wall, true], ["Too near a wall", COLOURS.narrow, tiles.includes(2)], ["Weight", COLOURS.heavy, level.weights],
  ["Door", COLOURS.door, doorAt.size], ["Teleporter", COLOURS.teleporter, level.teleporters.length], ["Explored", COLOURS.explored, true],
])) {
  const item = Object.assign(document.createElement("li"), { textContent: name, hidden: !isThere });
  if (name === "Explored") item.dataset.tools = "path walls";
  item.style.setProperty("--swatch", colour);
  element("legend").append(item);
}
