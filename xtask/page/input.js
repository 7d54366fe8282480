// Turns the mouse, fingers and keys into moves of the camera, and into calls about cells.
import { columnAndRow } from "#engine";
import { element, level } from "#page";
import { camera, canvas, cellUnder, fit, pan, pixelOf, viewSize, zoom } from "#picture";

/**
 * @typedef {object} Actions
 * @property {(cell: number, pixel: number[]) => ((cell: number) => void) | undefined} grab What a drag from here does, if it is not to pan.
 * @property {(cell: number) => void} click
 * @property {(cell: number) => void} point
 * @property {() => number} cursor
 * @property {Record<string, (cell: number) => void>} keys
 * @property {() => void} redraw
 */

/** How many pixels a pointer may move in a click. */
const SLACK = 5;

const ARROWS = /** @type {Record<string, number[]>} */ ({ ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] });
const CAMERA_KEYS = /** @type {Record<string, () => void>} */ ({ "+": () => zoom(1.5), "=": () => zoom(1.5), "-": () => zoom(1 / 1.5), 0: fit });

const distance = (/** @type {number[]} */ a, /** @type {number[]} */ b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function listen(/** @type {Actions} */ actions) {
  const pointers = /** @type {Map<number, number[]>} */ (new Map());
  /** @type {{from: number[], hasMoved: boolean, drag?: (cell: number) => void}} */
  let press = { from: [0, 0], hasMoved: false };
  const at = (/** @type {MouseEvent} */ event) => [event.offsetX, event.offsetY];
  const onCell = (/** @type {number[]} */ pixel, /** @type {(cell: number) => void} */ act) => cellUnder(pixel) < 0 || act(cellUnder(pixel));

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at(event));
    const isPlain = pointers.size === 1 && event.button === 0;
    press = { from: at(event), hasMoved: !isPlain, drag: isPlain ? actions.grab(cellUnder(at(event)), at(event)) : undefined };
  };
  canvas.onpointermove = (event) => {
    const [last, now] = [pointers.get(event.pointerId), at(event)];
    const [other] = [...pointers].filter(([id]) => id !== event.pointerId).map(([, it]) => it);
    press.hasMoved ||= distance(press.from, now) > SLACK;
    if (!last) {
      onCell(now, actions.point);
    } else if (other) {
      zoom(distance(now, other) / Math.max(1, distance(last, other)), now.map((it, axis) => (it + other[axis]) / 2));
      pan(now.map((it, axis) => (it - last[axis]) / 2));
    } else if (!press.hasMoved) {
      return;
    } else if (press.drag) {
      // Each cell on the way, so that a quick stroke leaves no gap.
      const steps = Math.ceil((2 * distance(last, now)) / camera.scale) || 1;
      for (let step = 0; step <= steps; step++) onCell(last.map((it, axis) => it + ((now[axis] - it) * step) / steps), press.drag);
      onCell(now, actions.point);
    } else {
      pan(now.map((it, axis) => it - last[axis]));
    }
    if (last) pointers.set(event.pointerId, now);
    actions.redraw();
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (pointers.delete(event.pointerId) && event.type === "pointerup" && !press.hasMoved) {
      onCell(press.from, actions.point);
      onCell(press.from, actions.click);
    }
    actions.redraw();
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(2 ** (-event.deltaY / (event.deltaMode ? 12 : 400)), at(event));
    actions.redraw();
  }, { passive: false });

  canvas.onkeydown = (event) => {
    const [arrow, key] = [ARROWS[event.key], CAMERA_KEYS[event.key] ?? actions.keys[event.key.toLowerCase()]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || key)) return;
    event.preventDefault();
    if (arrow) {
      const most = [level.width - 1, level.height - 1];
      const [x, y] = columnAndRow(actions.cursor()).map((it, axis) => Math.max(0, Math.min(most[axis], it + arrow[axis] * (event.shiftKey ? 10 : 1))));
      actions.point(y * level.width + x);
      pan(pixelOf(actions.cursor()).map((it, axis) => Math.max(20, Math.min(viewSize()[axis] - 20, it)) - it));
    } else {
      /** @type {(cell: number) => void} */ (key)(actions.cursor());
    }
    actions.redraw();
  };
  for (const [id, key] of [["in", "+"], ["out", "-"], ["fit", "0"]]) {
    element(id).onclick = () => (CAMERA_KEYS[key](), actions.redraw());
  }
  new ResizeObserver(() => (fit(), actions.redraw())).observe(canvas);
}
