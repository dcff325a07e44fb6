// The page loses no work: with several tabs, across reloads and releases, and after a slip.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { SCREENS, onPage, settle } from "./user.js";

const VERSION_1 = readFileSync("../../tests/cases/version-1.page.json", "utf8");
const VERSION_2 = readFileSync("../../tests/cases/version-2.page.json", "utf8");

/** Takes all the room that is left in the storage. Removing the key `filler` gives some back. */
function fillStorage(page) {
  return page.evaluate(() => {
    localStorage.filler = "x".repeat(10_000);
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      const key = size > 1000 ? `bulk ${size}` : "filler";
      try {
        localStorage.setItem(key, (localStorage.getItem(key) ?? "") + "x".repeat(size));
      } catch {
        // The next size is smaller.
      }
    }
  });
}

onPage("two tabs edit different games", "desktop", async (page, one) => {
  const other = await one.newTab();
  await one.press("e2", "e4");
  await settle(one, other);
  await other.press("d2", "d4", "new");
  await other.load("1. c4 *");
  await settle(other, one);
  await one.press("e7", "e5", "undo", "flip");
  await settle(one, other);
  await other.reload();
  await one.reload();
  assert.equal(await one.text("moves [aria-current]"), "1. e4");
  assert.equal(await other.text("moves"), "1. c4");
  assert.deepEqual((await one.allMoves()).sort(), ["1. c4", "1. d4", "1. e4 e5"]);
});

onPage("two tabs edit the same game", "desktop", async (page, one) => {
  await one.press("e2", "e4");
  const other = await one.newTab();
  await one.press("e7", "e5");
  await settle(one, other);
  await other.press("undo", "redo", "c7", "c5");
  await other.shows("notice", "Another tab has changed this game too");
  await other.press("g1", "f3");
  await settle(other, one);
  await one.reload();
  assert.equal(await one.text("moves"), "1. e4 e5");
  assert.deepEqual((await one.allMoves()).sort(), ["1. e4 c5 2. Nf3", "1. e4 e5"]);
});

onPage("closing spares another tab's work", "desktop", async (page, one) => {
  await one.press("d2", "d4", "new", "e2", "e4");
  const other = await one.newTab();
  await one.press("e7", "e5");
  await settle(one, other);
  // The first is an earlier revision of the game, and the second is on show in no other tab.
  await other.press("close", "close");
  await settle(other, one);
  await one.press("undo");
  await other.reload();
  assert.deepEqual(await other.allMoves(), ["", "1. e4 e5"]);

  // The first tab has this game on show. It says that the game is closed, and saves it on an edit.
  await other.press("close");
  await one.shows("outdated", "Another tab has closed this game");
  await one.press("redo", "g1", "f3");
  await one.reload();
  assert.deepEqual(await one.allMoves(), ["1. e4 e5 2. Nf3"]);
});

/** Both samples hold the same games, with the first at 2. c3 on a flipped board. */
async function checkSample({ page, reload, text, games, download }) {
  const stored = JSON.parse(VERSION_1).games;
  for (let visit = 0; visit < 2; visit++) {
    await reload();
    assert.equal(await text("moves [aria-current]"), "2. c3");
    assert.equal(await page.locator("#board button").first().getAttribute("id"), "h1");
  }
  assert.equal((await games()).length, stored.length);
  for (const [index, pgn] of stored.entries()) {
    await page.selectOption("#games", { index });
    assert.equal(await download(), pgn);
  }
}

for (const isFull of [false, true]) {
  onPage(
    `version 1 opens whole${isFull ? " in a full storage" : ""}`,
    "desktop",
    async (page, user) => {
      await page.evaluate((stored) => localStorage.setItem("bitply", stored), VERSION_1);
      if (isFull) await fillStorage(page);
      await checkSample(user);
      assert.equal(
        await page.evaluate(() => localStorage.getItem("bitply")),
        isFull ? VERSION_1 : null,
      );
    },
  );
}

onPage("version 2 opens whole", "desktop", async (page, user) => {
  await page.evaluate((items) => {
    sessionStorage.clear();
    Object.assign(localStorage, items);
  }, JSON.parse(VERSION_2));
  await checkSample(user);
});

onPage("what 0.2.0 stored opens whole", "desktop", async (page, user) => {
  const items = JSON.parse(readFileSync("../../tests/cases/0.2.0/page.json", "utf8"));
  await page.evaluate((items) => {
    sessionStorage.clear();
    Object.assign(localStorage, items);
  }, items);
  await user.reload();
  assert.equal(await user.text("moves [aria-current]"), "1. e4");
  const stored = Object.values(items).flatMap((text) => JSON.parse(text).pgn ?? []);
  const opened = [];
  for (const index of (await user.games()).keys()) {
    await page.selectOption("#games", { index });
    opened.push(await user.download());
  }
  assert.deepEqual([opened.length, opened.sort()], [2, stored.sort()]);
});

onPage("what cannot be read is left alone", "desktop", async (page, { press, reload, text }) => {
  const foreign = { bitply: "{", "bitply.game.1.1": '{"version":3}' };
  await page.evaluate((items) => void Object.assign(localStorage, items), foreign);
  await reload();
  await press("e2", "e4");
  await reload();
  assert.match(await text("unreadable"), /it has version 3/);
  assert.equal(await text("moves"), "1. e4");
  const kept = await page.evaluate(() => ({ ...localStorage }));
  assert.deepEqual({ ...kept, ...foreign }, kept);
});

onPage("Close can be undone", "desktop", async (page, { press, reload, text, allMoves }) => {
  await press("d2", "d4", "new", "e2", "e4", "e7", "e5", "undo");
  await page.dblclick("#close");
  assert.deepEqual(await allMoves(), ["1. d4"]);
  await press("close", "undo-close", "undo-close");
  assert.equal(await text("moves [aria-current]"), "1. e4");
  await reload();
  assert.deepEqual(await allMoves(), ["1. e4 e5", "1. d4"]);
  await press("close");
  await reload();
  assert.deepEqual(await allMoves(), ["1. e4 e5"]);
});

onPage("Delete move can be undone", "desktop", async (page, user) => {
  const { press, load, reload, text, games, download, allMoves } = user;
  await load("1. f3 e5 $1 {Best} ({Or} 1... e6) 2. g4 Qh4# 0-1");
  const whole = await download();
  await press("last");
  await page.dblclick("#delete");
  assert.equal(await text("moves [aria-current]"), "2. g4");
  assert.deepEqual(await games(), ["1. ? – ?, *"]);
  await page.focus("#delete");
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal(await text("moves [aria-current]"), "e5!");
  await press("delete", "undo-delete", "undo-delete", "undo-delete");
  await reload();
  assert.equal(await download(), whole);

  // An edit after the deletion survives the undo.
  await load("1. e4 e5 *");
  await press("last", "delete", "c7", "c5", "undo-delete");
  assert.match(await text("notice"), /Your later edits are in the other copy/);
  await reload();
  assert.deepEqual((await allMoves()).slice(0, 2), ["1. e4 e5", "1. e4 c5"]);
});

onPage("a reload says what it dropped", "phone", async (page, user) => {
  const { press, upload, shows, reload, text, allMoves, isOnScreen, picture } = user;
  await upload("club.pgn", Buffer.from("1. a3 *\n\n1. b3 *\n\n1. c3 *\n\n1. d3 *"));
  await shows("moves", "a3");
  await press("last", "e7", "e5");
  for (const index of [1, 2]) await page.selectOption("#games", { index });
  assert.equal(await text("dropped"), "");
  await reload();
  await reload();
  assert.match(await text("dropped"), /dropped 2 unedited games of club\.pgn/);
  await page.evaluate(() => scrollTo(0, 0));
  assert.ok(await isOnScreen("dropped"));
  await picture("dropped");
  assert.deepEqual(await allMoves(), ["1. a3 e5", "1. c3"]);
  await press("new");
  await reload();
  assert.equal(await text("dropped"), "");
});

for (const screen of Object.keys(SCREENS)) {
  onPage("the warning stays while nothing can be saved", screen, async (page, user) => {
    const { press, reload, text, allMoves, isOnScreen, picture } = user;
    await press("e2", "e4");
    await fillStorage(page);
    await press("e7", "e5", "a1", "a4");
    await picture("unsaved");
    await press("undo", "new");
    await page.locator("#count").scrollIntoViewIfNeeded();
    assert.match(await text("unsaved"), /cannot save your work/);
    assert.ok(await isOnScreen("unsaved"));

    await page.evaluate(() => localStorage.removeItem("filler"));
    await press("flip");
    assert.equal(await text("unsaved"), "");
    await reload();
    assert.deepEqual(await allMoves(), ["", "1. e4 e5"]);
  });
}

onPage("the page works where storage is forbidden", "desktop", async (page, user) => {
  const { press, reload, text } = user;
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  });
  await reload();
  assert.match(await text("unsaved"), /cannot save your work/);
  await press("e2", "e4");
  assert.equal(await text("moves"), "1. e4");
  assert.match(await text("unsaved"), /cannot save your work/);
});
