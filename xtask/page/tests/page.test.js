// Drives the page in headless Chromium, and holds its answers to `path --json`. TOOL is the command line's program.
// Screenshots are left in target/page.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ROOT = resolve(import.meta.dirname, "../../..");
const OUT = join(ROOT, "target/page");
const TOOL = process.env.TOOL ?? join(ROOT, "target/debug/cargo-thimble");
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const DRAWN = ["--solid", "Walls", "--cost-property", "cost"];
const CASTLE = [join(ROOT, "examples/c/castle.tmx"), ...DRAWN];
const MARCHES = [join(import.meta.dirname, "marches.tmx"), ...DRAWN];
const KEEP = [join(ROOT, "examples/workloads/levels/keep.map")];
const DEN = [resolve(ROOT, process.env.THIMBLE_DATA ?? "", "grids/den312d.map")];

mkdirSync(OUT, { recursive: true });
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update"] });
after(() => browser.close());

function level(name, text) {
  writeFileSync(join(OUT, name), text);
  return join(OUT, name);
}

/** Opens a level's page, and fails the test on any error or any request. */
async function open(t, options, device = DESKTOP) {
  const file = join(OUT, "level.html");
  execFileSync(TOOL, ["view", ...options, "-o", file], { stdio: "pipe" });
  const [page, faults] = [await browser.newPage(device), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector("#result:not(:empty)", { timeout: 20_000 });
  const settle = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const pixel = (cell) =>
    page.evaluate(async ([x, y]) => (await import("#picture")).pixelOf(y * (await import("#page")).level.width + x), cell);
  return {
    page,
    pixel,
    text: (id) => settle().then(() => page.textContent(`#${id}`)),
    number: async (id) => Number((await settle().then(() => page.textContent(`#${id}`))).replaceAll(",", "")),
    pick: (value) => page.check(`input[value="${value}"]`).then(settle),
    isGrey: (value) => settle().then(() => page.isDisabled(`input[value="${value}"]`)),
    click: async (cell) => page.mouse.click(...(await pixel(cell))),
    hover: async (cell) => page.mouse.move(...(await pixel(cell))),
    shoot: (name) => settle().then(() => page.screenshot({ path: join(OUT, `${name}.png`) })),
    async drag(from, to) {
      await page.mouse.move(...(await pixel(from)));
      await page.mouse.down();
      await page.mouse.move(...(await pixel(to)), { steps: 3 });
      await page.mouse.up();
    },
    async cells() {
      const text = await settle().then(() => page.textContent("#path"));
      return text ? text.split(" ").map((cell) => cell.split(",").map(Number)) : [];
    },
  };
}

const find = (options, algo, from, to) =>
  JSON.parse(spawnSync(TOOL, ["path", ...options, "--algo", algo, "--from", `${from}`, "--to", `${to}`, "--json"], { encoding: "utf8" }).stdout);

const WELL = level("well.tmx", readFileSync(CASTLE[0], "utf8").replace("</objectgroup>",
  '<object name="Shaft" type="teleporter" x="36" y="44"><polyline points="0,0 176,96"/></object></objectgroup>'));

for (const [name, options, algorithms, goals] of [
  ["plain squares", KEEP, ["astar", "jps", "labels", "compressed", "dijkstra", "greedy", "bfs", "dfs"], [[43, 38]]],
  ["four moves and a radius", [...KEEP, "--moves", "4", "--radius", "0.6", "--algo", "area"], ["area", "astar", "jps"], []],
  ["weights", CASTLE, ["dijkstra", "compressed", "greedy"], [[28, 18]]],
  ["teleporters", [WELL, ...DRAWN], ["astar", "dijkstra", "compressed"], [[28, 18]]],
  ["hexagons", MARCHES, ["astar", "dijkstra", "bfs", "compressed"], [[21, 13], [4, 3]]],
  ["plain hexagons", [...MARCHES, "--no-weights"], ["astar"], [[20, 10]]],
]) {
  test(`on ${name}, each algorithm gives the cells and the length that path does`, async (t) => {
    const view = await open(t, options);
    const plain = options.includes("--algo") ? options.slice(0, -2) : options;
    for (const goal of [undefined, ...goals]) {
      if (goal) await view.click(goal);
      for (const algorithm of algorithms) {
        await view.pick(algorithm);
        const cells = await view.cells();
        assert.ok(cells.length > 1, await view.text("result"));
        const expected = find(plain, algorithm, cells[0], goal ?? cells.at(-1));
        assert.ok(`${cells}` === `${expected.path}`, `${algorithm} gave ${cells.join(" ")}`);
        assert.ok(Math.abs((await view.number("length")) - expected.length) < 0.006, algorithm);
      }
      // These may break ties in another way.
      await view.pick("dijkstra");
      const cheapest = await view.number("cost");
      for (const algorithm of ["astar", "field"]) {
        await view.pick(algorithm);
        assert.equal(await view.number("cost"), cheapest, algorithm);
      }
    }
  });
}

test("doors and walls change the answer, and grey out what is baked", async (t) => {
  const rows = ["#########", "#S..#..G#", "#...+...#", "#...#...#", "#.......#", "#########"];
  const view = await open(t, [level("rooms.txt", rows.join("\n"))]);
  await view.click([4, 2]);
  const shut = find([level("shut.txt", rows.join("\n").replace("+", "#"))], "astar", [1, 1], [7, 1]);
  for (const algorithm of ["labels", "jps", "astar"]) {
    await view.pick(algorithm);
    assert.equal(await view.number("length"), Math.round(100 * shut.length) / 100, algorithm);
  }
  assert.deepEqual([await view.isGrey("compressed"), await view.isGrey("labels")], [true, false]);

  await view.pick("walls");
  await view.drag([3, 4], [5, 4]);
  assert.deepEqual([await view.text("result"), await view.isGrey("labels")], ["No path", true]);
  assert.match(await view.text("why-labels"), /only doors can change/);
  await view.pick("jps");
  await view.click([4, 1]);
  assert.equal(await view.number("length"), 6);

  await view.page.click("#undo");
  await view.pick("path");
  await view.pick("compressed");
  assert.equal(await view.isGrey("walls"), true);
});

test("a search is played frame by frame, and costs the same however it is sliced", async (t) => {
  const view = await open(t, KEEP);
  const [credits, frames, explored] = [await view.number("spent"), await view.number("frames"), await view.number("explored")];
  await view.page.fill("#credits", "1");
  assert.ok((await view.number("frames")) > 5 * frames && (await view.number("spent")) === credits);
  await view.page.fill("#frame", `${frames * 4}`);
  assert.ok((await view.text("result")) === "Searching…" && (await view.number("explored")) < explored);
  await view.page.click("#play");
  await view.page.waitForSelector('#result:text("Found")');
  assert.deepEqual([await view.number("spent"), await view.number("explored")], [credits, explored]);
});

test("a crowd gathers round the pointer in each way of sharing space", async (t) => {
  const view = await open(t, [level("yard.txt", ["..........", "....#.....", "....#.....", "..........", ".........."].join("\n"))]);
  await view.pick("crowd");
  await view.page.fill("#agents", "6");
  for (const sharing of ["none", "bodies", "tiles"]) {
    await view.pick(sharing);
    await view.hover(sharing === "bodies" ? [1, 2] : [8, 2]);
    await view.page.waitForFunction(() => Number(window.arrived.textContent) > 0 && Number(window.arrived.textContent) + Number(window.queuing.textContent) === 6);
  }
});

test("a crowd that is shut out has failed, and has not arrived", async (t) => {
  const view = await open(t, [level("cell.txt", ["......#..", "......#..", "......#.."].join("\n"))]);
  await view.hover([1, 1]);
  await view.pick("crowd");
  await view.hover([8, 1]);
  await view.page.waitForSelector('#failed:not(:text-is("0"))');
  assert.equal(await view.number("arrived"), 0);
});

test("jump point search takes fewer credits than A* in the open, as it does in a game", async (t) => {
  const view = await open(t, KEEP);
  const plain = await view.number("spent");
  await view.pick("jps");
  assert.ok((await view.number("spent")) < plain);
});

test("reach and the field of view follow the keys", async (t) => {
  const view = await open(t, [level("hall.txt", ["S.3..", "###.#", "....G"].join("\n")), "--moves", "4"]);
  await view.page.focus("#map");
  for (const key of ["ArrowLeft", "ArrowUp", "g", "Shift+ArrowLeft", "ArrowUp"]) await view.page.keyboard.press(key);
  assert.deepEqual([await view.number("cost"), await view.text("cell")], [6, "0,0 · open · S"]);
  await view.pick("reach");
  await view.page.fill("#points", "5");
  assert.equal(await view.number("cells"), 4);
  await view.pick("view");
  await view.page.fill("#radius", "1");
  assert.equal(await view.number("cells"), 3);
});

test("a finger drags the goal, and two zoom", async (t) => {
  const view = await open(t, MARCHES, PHONE);
  const session = await view.page.context().newCDPSession(view.page);
  const touch = (type, ...at) => session.send("Input.dispatchTouchEvent", { type, touchPoints: at.map(([x, y], id) => ({ x, y, id })) });
  await touch("touchStart", await view.pixel((await view.cells()).at(-1)));
  await touch("touchMove", await view.pixel([14, 12]));
  await touch("touchEnd");
  assert.deepEqual((await view.cells()).at(-1), [14, 12]);

  const span = async () => (await view.pixel([1, 0]))[0] - (await view.pixel([0, 0]))[0];
  const before = await span();
  await touch("touchStart", [150, 100], [210, 100]);
  await touch("touchMove", [120, 100], [240, 100]);
  await touch("touchEnd");
  await view.text("cell");
  assert.ok(Math.abs((await span()) / before - 2) < 0.01);
  assert.deepEqual([await view.isGrey("jps"), await view.text("why-jps")].map(String).join(), "true,Jump points: the level has hexagons, which jump point search cannot honour.");
});

test("names from the level stay text", async (t) => {
  const name = '</script><img src=x onerror="document.title=1"><!-- "level": {} /* style */';
  const escaped = name.replaceAll("<", "&lt;").replaceAll('"', "&quot;");
  const text = readFileSync(CASTLE[0], "utf8").replace('name="Gate"', `name="${escaped}"`);
  const view = await open(t, [level("<b>.tmx", text), ...DRAWN]);
  await view.hover((await view.cells())[0]);
  assert.ok((await view.text("cell")).endsWith(name));
  assert.deepEqual([await view.text("title"), await view.page.locator("img, b").count()], ["<b>.tmx", 0]);
});

test("a level of 512 × 512 is searched from corner to corner", async (t) => {
  const row = (y) => Array.from({ length: 512 }, (_, x) => (x % 16 === 8 && (y + 3 * x) % 64 > 3 ? "@" : ".")).join("");
  const large = [level("large.map", `type octile\nheight 512\nwidth 512\nmap\n${Array.from({ length: 512 }, (_, y) => row(y)).join("\n")}\n`)];
  const view = await open(t, large);
  const cells = await view.cells();
  assert.ok(cells.length > 511);
  assert.deepEqual(cells, find(large, "astar", cells[0], cells.at(-1)).path);

  // More walls than an overlay holds.
  await view.pick("walls");
  await view.drag([100, 0], [100, 511]);
  assert.ok(await view.isGrey("jps"));
  await view.shoot("large");
});

test("screenshots, and the time that a dragged goal takes", async (t) => {
  for (const [name, options] of Object.entries({ castle: [WELL, ...DRAWN], marches: MARCHES, den312d: DEN })) {
    for (const [size, device] of existsSync(options[0]) ? Object.entries({ desktop: DESKTOP, phone: PHONE }) : []) {
      const view = await open(t, options, device);
      await view.shoot(`${name}-${size}`);
      const cells = await view.cells();
      assert.ok(cells.length > 1);
      if (device === PHONE) continue;
      await view.page.evaluate(() => {
        const [request, times] = [requestAnimationFrame, (window.times = [])];
        window.requestAnimationFrame = (frame) => request((now, began = performance.now()) => (frame(now), frame.name === "frame" && times.push(performance.now() - began)));
      });
      await view.drag(cells.at(-1), cells.at(-5));
      const times = await view.page.evaluate(() => window.times);
      t.diagnostic(`${name}: a frame of dragging takes ${Math.max(...times).toFixed(1)} ms at most`);
      for (const tool of ["crowd", "reach", "view"]) {
        await view.pick(tool);
        await view.hover(cells[cells.length >> 1]);
        await view.shoot(`${name}-${tool}`);
      }
    }
  }
});
