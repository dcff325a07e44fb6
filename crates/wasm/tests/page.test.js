// Drives the built page in headless Chromium. SCREENSHOTS names a folder for pictures of it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";

import { chromium } from "playwright-core";
import sirv from "sirv";

const server = createServer(sirv("dist")).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
after(() => browser.close().then(() => server.close()));

const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: {
    viewport: { width: 375, height: 740 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
  },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`the page on a ${screen}`, async () => {
    const page = await browser.newPage(options);
    const problems = [];
    page.on("pageerror", (error) => problems.push(error));
    page.on("console", (message) => problems.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(origin) || problems.push(request.url()),
    );
    const press = async (...ids) => {
      for (const id of ids) await page[options.hasTouch ? "tap" : "click"](`#${id}`);
    };
    const shows = (id, text) =>
      page.locator(`#${id}`, { hasText: text }).waitFor({ timeout: 20_000 });
    const marked = (name) =>
      page.$$eval(`#board .${name}`, (cells) => cells.map((cell) => cell.id));
    const setUp = (fen) => page.fill("#fen", fen).then(() => page.press("#fen", "Enter"));
    const folder = process.env.SCREENSHOTS;
    const picture = (name) =>
      folder && page.screenshot({ path: `${folder}/${screen}-${name}.png`, fullPage: true });

    await page.goto(`${origin}/page/`);
    await shows("status", "white to move");
    await press("e2");
    assert.deepEqual(await marked("target"), ["e4", "e3"]);
    await press("e4");
    await page.dragAndDrop("#e7", "#e5");
    await page.press("#d1", "Enter");
    await page.press("#h5", "Enter");
    await press("f7", "f6");
    await shows("refusal", "the pawn on f7 is pinned by the queen on h5");
    assert.deepEqual(await marked("culprit"), ["h5"]);
    await press("count");
    await shows("nodes", "nodes at depth 6");
    await press("g8");
    await picture("game");
    await press("undo");
    assert.deepEqual(await page.locator("#moves span").allTextContents(), ["e4", "e5"]);
    await press("redo", "flip");
    assert.equal(await page.locator("#board button").first().getAttribute("id"), "h1");

    await setUp("<b>8/8/8/8/8/8/8/8");
    await shows("bad-fen", "'<' on rank 8");
    await setUp("6k1/8/8/8/8/8/p4PPP/6K1 b - - 0 40");
    await press("a2", "a1");
    await page.waitForSelector("dialog[open]");
    await picture("promotion");
    await page.getByRole("button", { name: "rook", exact: true }).click();
    await shows("status", "black wins by checkmate");
    assert.deepEqual(
      [await marked("check"), await page.getAttribute("#moves", "start")],
      [["g1"], "40"],
    );

    await press("new");
    await page.fill("#depth", "14");
    await press("count", "g1", "f3", "count");
    await shows("nodes", "Stopped");
    await press("undo");
    await page.fill("#depth", "5");
    await press("count");
    await shows("nodes", "4,865,609 nodes");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(problems, []);
  });
}
