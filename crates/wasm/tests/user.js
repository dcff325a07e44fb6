// Drives the built page in headless Chromium. SCREENSHOTS names a folder for pictures of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { browser, serve } from "./browser.js";

const origin = await serve("dist");
const TOUCH = { hasTouch: true, isMobile: true };
export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 375, height: 740 }, ...TOUCH, colorScheme: "dark" },
  sideways: { viewport: { width: 667, height: 331 }, ...TOUCH },
};

/** What a user can do and see in one tab. */
function userOf(page, screen) {
  const folder = process.env.SCREENSHOTS;
  const press = async (...ids) => {
    for (const id of ids) await page[SCREENS[screen].hasTouch ? "tap" : "click"](`#${id}`);
  };
  return {
    page,
    press,
    shows: (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor(),
    text: async (id) => (await page.textContent(`#${id}`)).trim(),
    marked: (name) => page.$$eval(`#board .${name}`, (cells) => cells.map((cell) => cell.id)),
    setUp: (fen) => page.fill("#fen", fen).then(() => page.press("#fen", "Enter")),
    load: (pgn) => page.fill("#pgn", pgn).then(() => press("load")),
    upload: (name, buffer) => page.setInputFiles("#file", { name, mimeType: "text/plain", buffer }),
    games: () => page.locator("#games option").allTextContents(),
    /** Shows each open game in turn, and returns their moves. */
    allMoves: async () => {
      const texts = [];
      for (let index = 0; index < (await page.locator("#games option").count()); index++) {
        await page.selectOption("#games", { index });
        texts.push((await page.textContent("#moves")).trim());
      }
      return texts;
    },
    download: async () => {
      const [download] = await Promise.all([page.waitForEvent("download"), press("download")]);
      return readFileSync(await download.path(), "utf8");
    },
    reload: () => page.reload().then(() => page.waitForSelector("#games option", ATTACHED)),
    focused: () =>
      page.evaluate(() => document.activeElement.id || document.activeElement.textContent),
    /** Whether both ends of an element's text can be seen without scrolling. */
    isOnScreen: (id) =>
      page.$eval(`#${id}`, (element) => {
        const { left, top, bottom } = element.getBoundingClientRect();
        const isSeen = (y) => element.contains(document.elementFromPoint(left + 10, y));
        return bottom > top && isSeen(top + 2) && isSeen(bottom - 2);
      }),
    picture: (name) => folder && page.screenshot({ path: `${folder}/${screen}-${name}.png` }),
  };
}
const ATTACHED = { state: "attached" };

/**
 * A test on a new page with an empty storage. No tab may log anything, or load anything from
 * outside. `newTab` opens another tab that shares the storage.
 */
export function onPage(name, screen, body) {
  test(`${name}, on the ${screen} screen`, async (t) => {
    const context = await browser.newContext(SCREENS[screen]);
    t.after(() => context.close());
    context.setDefaultTimeout(30_000);
    const problems = [];
    context.on("weberror", (error) => problems.push(error.error()));
    context.on("console", (message) => problems.push(message.text()));
    context.on("request", (sent) => sent.url().includes(origin) || problems.push(sent.url()));
    const newTab = async () => {
      const page = await context.newPage();
      await page.goto(`${origin}/page/`);
      await page.waitForSelector("#games option", ATTACHED);
      return userOf(page, screen);
    };
    const user = await newTab();
    await body(user.page, { ...user, newTab });
    assert.ok(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(problems, []);
  });
}

/** One tab's writes reach another a moment later, so this waits until both see the same. */
export async function settle(writer, reader) {
  const written = await writer.page.evaluate(() =>
    JSON.stringify(Object.keys(localStorage).sort()),
  );
  const hasArrived = (keys) => JSON.stringify(Object.keys(localStorage).sort()) === keys;
  await reader.page.waitForFunction(hasArrived, written, { polling: 20 });
}
