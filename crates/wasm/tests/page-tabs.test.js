// Two tabs share one storage, and neither may lose the other's work.

import assert from "node:assert/strict";

import { onPage, settle } from "./user.js";

const storageOf = ({ page }) => page.evaluate(() => ({ ...localStorage }));

onPage("a tab that makes no edit never writes", "desktop", async (page, one) => {
  await one.press("e2", "e4");
  const other = await one.newTab();
  await other.page.evaluate(() => {
    for (const name of ["setItem", "removeItem"]) {
      const original = Storage.prototype[name];
      Storage.prototype[name] = function (...words) {
        window.hasWritten ||= this === localStorage;
        original.apply(this, words);
      };
    }
  });
  await one.press("e7", "e5");
  await other.shows("outdated", "this copy is out of date");
  await one.press("close");
  await other.shows("outdated", "Another tab has closed this game");
  await other.press("undo", "flip", "new");
  await one.press("undo-close");
  await one.reload();
  assert.deepEqual(await one.allMoves(), ["1. e4 e5"]);
  assert.equal(await other.page.evaluate(() => window.hasWritten), false);
});

onPage(
  "New and Set up keep what is open, and a load can be undone",
  "desktop",
  async (page, user) => {
    const { press, setUp, load, games, reload } = user;
    await load('[White "Ann"]\n1. d4 *\n\n[Event "Club"]\n1. c4 *');
    await setUp("4k3/8/8/8/8/8/8/R3K3 w");
    await press("new", "e2", "e4", "new");
    const open = ["Analysis 2, *", "Analysis 1, *", "Ann – ?, *", "Club, *"];
    const names = async () => (await games()).map((label) => label.slice("1. ".length));
    assert.deepEqual(await names(), ["New game", ...open]);
    await load('[White "A/B"]\n[Black "C"]\n1. h4 *');
    const [download] = await Promise.all([page.waitForEvent("download"), press("download")]);
    assert.equal(download.suggestedFilename(), "A B - C.pgn");
    await press("close", "undo-close", "undo-close");
    assert.deepEqual(await names(), ["A/B – C, *", ...open]);
    await reload();
    assert.deepEqual((await names()).slice(0, 2), open.slice(0, 2));
  },
);

for (const seed of [1, 2, 3]) {
  // Each edit is a comment with a mark of its own. Closing a game deletes, on purpose, the marks
  // that the closing tab can see in it.
  onPage(
    `random actions in two tabs lose no edit, with seed ${seed}`,
    "desktop",
    async (page, one) => {
      let state = seed;
      const random = (count) => (state = (state * 48271) % 2147483647) % count;
      const marksIn = (text) => text.match(/mark\d+/g) ?? [];
      const tabs = [one, await one.newTab()].map((user) => ({ ...user, closed: [] }));
      const kept = new Set();
      const click = ({ page }, id) => page.$eval(`#${id}`, (button) => button.click());
      const edit = async (tab, step) => {
        await tab.page.fill("#comment", `${await tab.page.inputValue("#comment")} mark${step}`);
        marksIn(await tab.text("moves")).forEach((mark) => kept.add(mark));
      };
      const choose = async (tab) =>
        tab.page.selectOption("#games", { index: random((await tab.games()).length) });
      const close = async (tab) => {
        const marks = marksIn(await tab.text("moves"));
        const stored = JSON.stringify(await storageOf(tab));
        await click(tab, "close");
        const left = marksIn(JSON.stringify(await storageOf(tab)));
        const deleted = marks.filter((mark) => !left.includes(mark));
        deleted.forEach((mark) => kept.delete(mark));
        if (marks.length > 0)
          tab.closed.push(deleted.filter((mark) => marksIn(stored).includes(mark)));
      };
      const undoClose = async (tab) => {
        await click(tab, "undo-close");
        tab.closed.pop()?.forEach((mark) => kept.add(mark));
      };
      const reload = async (tab) => {
        await tab.reload();
        tab.closed = [];
        const shown = await tab.page.$eval("#games", (games) => games.selectedIndex);
        const marks = marksIn((await tab.allMoves()).join(" "));
        assert.deepEqual(
          [...kept].filter((mark) => !marks.includes(mark)),
          [],
        );
        await tab.page.selectOption("#games", { index: shown });
      };
      const actions = [
        edit,
        edit,
        edit,
        choose,
        close,
        undoClose,
        reload,
        (tab) => click(tab, "new"),
      ];
      for (let step = 0; step < 70; step++) {
        const index = random(2);
        await actions[random(actions.length)](tabs[index], step);
        await settle(tabs[index], tabs[1 - index]);
      }
      for (const tab of tabs) await reload(tab);
      assert.ok(kept.size > 0);
    },
  );
}
