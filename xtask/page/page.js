// The level that the tool wrote into the page, and the page's own controls.

/**
 * A cell is its place among all cells, row by row. Bytes are in base 64.
 * @typedef {object} Level
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number} moves
 * @property {number | null} stagger
 * @property {boolean} isTurned
 * @property {string} grid
 * @property {string} tiles
 * @property {string | null} weights
 * @property {number[][]} doors
 * @property {{from: number, to: number, cost: number}[]} teleporters
 * @property {{name: string, cell: number}[]} places
 * @property {string} algorithm
 * @property {Record<string, {data?: string, capacities?: number[], refusal?: string}>} baked
 * @property {Record<string, number>} constants
 * @property {string} module
 */

export const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (element(id));

/** @type {Level} */
export const level = JSON.parse(element("data").textContent ?? "").level;

/** Writes text into elements, by their ids. */
export function show(/** @type {Record<string, string | number>} */ texts) {
  for (const [id, value] of Object.entries(texts)) {
    const text = value.toLocaleString("en", { maximumFractionDigits: 2 });
    if (element(id).textContent !== text) element(id).textContent = text;
  }
}

export const inBytes = (/** @type {number} */ bytes) =>
  bytes < 1e3 ? `${bytes} B` : bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;

/**
 * Fills a fieldset with radio buttons. `update` greys out those that have a reason, and lists the reasons.
 * @param {string} id
 * @param {Record<string, {label: string, refusal?: () => string | undefined}>} options
 * @param {string} value
 * @param {() => void} onChange
 */
export function choice(id, options, value, onChange) {
  const buttons = Object.entries(options).map(([key, option]) => {
    const [label, radio, face] = [document.createElement("label"), document.createElement("input"), document.createElement("span")];
    Object.assign(radio, { type: "radio", name: id, value: key, checked: key === value, onchange: onChange });
    face.textContent = option.label;
    label.append(radio, face);
    element(id).append(label);
    return { radio, option, why: Object.assign(document.createElement("p"), { className: "why", id: `why-${key}` }) };
  });
  element(id).append(...buttons.map((it) => it.why));
  return {
    value: () => buttons.find((it) => it.radio.checked)?.radio.value ?? value,
    update() {
      for (const { radio, option, why } of buttons) {
        const reason = option.refusal?.();
        [radio.disabled, why.hidden, why.textContent] = [!!reason, !reason, reason ? `${option.label}: ${reason}.` : ""];
        radio.setAttribute("aria-describedby", why.id);
      }
    },
  };
}

/**
 * Shows a slider's value beside it, and gives a function that reads it.
 * @param {string} id
 * @param {() => void} onChange
 * @param {(position: number) => number} valueAt
 */
export function slider(id, onChange, valueAt = (position) => position) {
  const read = () => valueAt(input(id).valueAsNumber);
  const label = () => {
    input(id).ariaValueText = read().toLocaleString("en");
    input(id).previousElementSibling?.replaceChildren(input(id).ariaValueText ?? "");
  };
  input(id).oninput = () => {
    label();
    onChange();
  };
  label();
  return read;
}
