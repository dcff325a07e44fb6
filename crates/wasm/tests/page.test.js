// Drives the built page in headless Chromium. SCREENSHOTS names a folder for pictures of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { browser, serve } from "./browser.js";

const origin = await serve("dist");
const TOUCH = { hasTouch: true, isMobile: true };
const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 375, height: 740 }, ...TOUCH, colorScheme: "dark" },
  sideways: { viewport: { width: 667, height: 331 }, ...TOUCH },
};
const PROMOTING = "6k1/8/8/8/8/8/p4PPP/6K1 b - - 0 40";

/** A test on a new page, which must log nothing and load nothing from outside. */
function onPage(name, screen, body) {
  test(`${name}, on the ${screen} screen`, async () => {
    const page = await browser.newPage(SCREENS[screen]);
    const problems = [];
    page.on("pageerror", (error) => problems.push(error));
    page.on("console", (message) => problems.push(message.text()));
    page.on("request", (request) => request.url().includes(origin) || problems.push(request.url()));
    page.setDefaultTimeout(20_000);
    const folder = process.env.SCREENSHOTS;
    const user = {
      press: async (...ids) => {
        for (const id of ids) await page[SCREENS[screen].hasTouch ? "tap" : "click"](`#${id}`);
      },
      shows: (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor(),
      marked: (name) => page.$$eval(`#board .${name}`, (cells) => cells.map((cell) => cell.id)),
      setUp: (fen) => page.fill("#fen", fen).then(() => page.press("#fen", "Enter")),
      focused: () =>
        page.evaluate(() => document.activeElement.id || document.activeElement.textContent),
      picture: (name) => folder && page.screenshot({ path: `${folder}/${screen}-${name}.png` }),
    };
    await page.goto(`${origin}/page/`);
    await user.shows("status", "white to move");
    await body(page, user);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(problems, []);
    await page.close();
  });
}

for (const screen of Object.keys(SCREENS)) {
  onPage("playing", screen, async (page, { press, shows, marked, setUp, picture }) => {
    const board = await page.locator("#board").boundingBox();
    assert.ok(board.y + board.height <= SCREENS[screen].viewport.height && board.height > 300);
    await press("e2");
    assert.deepEqual(await marked("target"), ["e4", "e3"]);
    await press("e4");
    await page.dragAndDrop("#e7", "#e5");
    await page.press("#d1", "Enter");
    await page.press("#h5", "Enter");
    await press("f7", "f6");
    await shows("refusal", "the pawn on f7 is pinned by the queen on h5");
    assert.deepEqual(await marked("culprit"), ["h5"]);
    await picture("game");
    await press("flip");
    assert.equal(await page.locator("#board button").first().getAttribute("id"), "h1");

    await setUp("<b>8/8/8/8/8/8/8/8");
    await shows("bad-fen", "'<' on rank 8");
    await setUp(PROMOTING);
    await press("a2", "a1");
    await page.getByRole("button", { name: "rook", exact: true }).click();
    await shows("status", "black wins by checkmate");
    await shows("moves", "40… a1=R#");
  });
}

onPage("analysis survives a reload", "desktop", async (page, { press, shows, picture }) => {
  const text =
    '1. d4 *\n\n1. e5 *\n\n[White "<b>Ren\xe9"]\n1. e4 {<img src=x>} e5 (1... c5 2. Nf3) 2. f4 *';
  const buffer = Buffer.from(text, "latin1");
  await page.setInputFiles("#file", { name: "a.pgn", mimeType: "text/plain", buffer });
  await shows("bad-pgn", "line 3");
  await shows("warnings", "choose the file's encoding");
  await page.selectOption("#encoding", "windows-1252");
  await page.selectOption("#games", { label: "2. <b>René – ?, *" });
  await page.focus("#moves");
  for (const key of ["Right", "Right", "Down"]) await page.keyboard.press(`Arrow${key}`);
  await press("c2", "c3");
  await page.fill("#comment", "Alapin }");
  await press("promote", "promote");
  await page.reload();
  await shows("moves", "<img src=x>");
  assert.equal(await page.textContent("#moves [aria-current]"), "2. c3");
  assert.equal(await page.inputValue("#comment"), "Alapin }");
  await picture("analysis");
  await page.getByRole("button", { name: "Nf3" }).click();
  await press("delete");

  await page.fill("#pgn", "1. h4 *");
  await press("load", "last");
  await shows("status", "black to move");
  await page.selectOption("#games", { index: 1 });
  const [download] = await Promise.all([page.waitForEvent("download"), press("download")]);
  const written = readFileSync(await download.path(), "utf8");
  assert.match(written, /René.*1\.\.\. c5 \(1\.\.\. e5 2\. f4\) 2\. c3 {Alapin } ;}\n\*/s);
});

onPage("dismissing the picker presses nothing", "phone", async (page, { press, setUp }) => {
  await setUp(PROMOTING);
  await press("a2", "a1");
  await page.waitForSelector("dialog[open]");
  await page.evaluate(() => document.getElementById("new").scrollIntoView({ block: "end" }));
  const under = await page.locator("#new").boundingBox();
  await page.touchscreen.tap(under.x + 10, under.y + 10);
  await page.waitForSelector("dialog", { state: "hidden" });
  assert.equal(await page.inputValue("#fen"), PROMOTING);
});

onPage("a count belongs to its position", "desktop", async (page, { press, shows }) => {
  await page.fill("#depth", "5");
  await press("count");
  await shows("nodes", "4,865,609 nodes");
  await press("e2", "e4");
  assert.doesNotMatch(await page.textContent("#nodes"), /nodes/);
  await page.fill("#depth", "14");
  await press("count", "undo");
  await shows("nodes", "an earlier position");
  await press("count");
  await shows("nodes", "Stopped. The count did not finish");
});

onPage("a click that slips still counts", "desktop", async (page, { shows }) => {
  for (const square of ["e2", "e4", "d7", "d5", "e4", "d5"]) {
    const { x, y } = await page.locator(`#${square}`).boundingBox();
    await page.mouse.move(x + 3, y + 30);
    await page.mouse.down();
    await page.mouse.move(x - 3, y + 33);
    await page.mouse.up();
  }
  await shows("moves", "exd5");
});

onPage("the focus stays where it is needed", "desktop", async (page, { setUp, shows, focused }) => {
  await setUp(PROMOTING);
  for (const square of ["#a2", "#a1"]) await page.press(square, "Enter");
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "queen");
  await page.keyboard.press("Enter");
  await shows("status", "checkmate");
  assert.equal(await focused(), "a1");
  for (const id of ["undo", "redo", "flip", "delete"]) {
    await page.press(`#${id}`, "Enter");
    assert.equal(await focused(), id);
  }
});
