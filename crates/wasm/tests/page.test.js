// The page's board, moves and count.

import assert from "node:assert/strict";

import { SCREENS, onPage } from "./user.js";

const PROMOTING = "6k1/8/8/8/8/8/p4PPP/6K1 b - - 0 40";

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

onPage("analysis survives a reload", "desktop", async (page, user) => {
  const { press, shows, load, download, picture } = user;
  await load('1. d4 *\n\n[White "<b>René"]\n1. e4 {<img src=x>} e5 (1... c5 2. Nf3) 2. f4 *');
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
  const written = await download();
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

onPage("Stop works while the depth is invalid", "desktop", async (page, { press, shows, text }) => {
  await page.fill("#depth", "14");
  await press("count");
  await page.fill("#depth", "");
  await press("count");
  await shows("nodes", "Stopped");
  await press("count");
  assert.equal(await text("count"), "Count");
});

onPage("the board is one tab stop", "desktop", async (page, { press, focused, text }) => {
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await type("Tab Enter ArrowUp ArrowUp Enter ArrowLeft");
  assert.deepEqual([await focused(), await text("moves [aria-current]")], ["d4", "1. e4"]);
  await type("Tab");
  assert.equal(await focused(), "first");
  await page.press("#flip", "Enter");
  await page.focus("#first");
  await type("Shift+Tab ArrowLeft ArrowUp ArrowUp ArrowUp ArrowUp");
  assert.equal(await focused(), "e1");

  // After a move with the mouse, the arrow keys step through the game.
  await page.focus("#comment");
  await press("e7", "e5");
  await type("ArrowLeft");
  assert.equal(await text("moves [aria-current]"), "1. e4");
});

onPage("glyphs and clocks are readable", "desktop", async (page, user) => {
  const { press, load, text, download, picture } = user;
  await load(
    "1. e4 $14 $1 {[%eval 0.17] [%clk 0:02:59] Best [%cal Ge2e4]} " +
      "e5 $19 $71 {[%clk 1:00:07.3] [%eval #-3]} 2. f4 $136 $146 *",
  );
  assert.equal(
    await text("moves"),
    "1. e4! +/= Best e5 −+ (Black: poor king safety) 2. f4 (White: time pressure) N",
  );
  await press("redo", "redo");
  assert.equal(await text("readings"), "Clock 1:00:07.3 · Evaluation #-3");
  await press("undo");
  assert.equal(await text("readings"), "Clock 2:59 · Evaluation +0.17");
  assert.equal(await page.inputValue("#comment"), "Best");
  await picture("glyphs");
  await page.fill("#comment", "Good");
  const written = (await download()).replaceAll("\n", " ");
  assert.match(written, /{\[%eval 0.17] \[%clk 0:02:59] \[%cal Ge2e4] Good}/);

  const standard = Array.from({ length: 140 }, (_, nag) => `$${nag}`);
  await load(`1. e4 ${standard.join(" ")} *`);
  assert.match(await text("moves"), /^1\. e4! [^$]+$/);
});

onPage("repetition is shown", "desktop", async (page, { press, load, text, setUp }) => {
  const shuffle = "Nf3 Nf6 Ng1 Ng8 ";
  const statusAfter = async (moves) => {
    await load(`${moves} *`);
    await press("last");
    return text("status");
  };
  const claim = "white to move. A draw can be claimed by";
  assert.equal(await statusAfter(`e4 -- d4 e6 ${shuffle}`), "white to move");
  assert.equal(await statusAfter(`Nc3 -- ${shuffle.repeat(2)}`), `${claim} threefold repetition`);
  assert.equal(await statusAfter(shuffle.repeat(4)), "Draw by fivefold repetition");
  assert.equal(await statusAfter(shuffle.repeat(6)), "Draw by fivefold repetition");
  await press("e2", "e4");
  assert.equal(await text("status"), "black to move");
  await load(`${shuffle} Nc3 (${shuffle}) *`);
  await page.locator("#moves button").last().click();
  assert.equal(await text("status"), `${claim} threefold repetition`);
  await setUp("4k3/8/8/8/8/8/8/R3K3 w - - 100 80");
  assert.equal(await text("status"), `${claim} the 50-move rule`);
});

onPage("refusals are on the screen", "sideways", async (page, user) => {
  const { press, setUp, load, shows, isOnScreen, picture } = user;
  await page.locator("#count").scrollIntoViewIfNeeded();
  await press("a1", "a4");
  await shows("refusal", "a2");
  assert.ok((await isOnScreen("refusal")) && (await isOnScreen("board")));
  await picture("refusal");
  await page.$eval("#fen", (field) => field.scrollIntoView({ block: "end" }));
  await setUp("8/8");
  assert.ok(await isOnScreen("bad-fen"));
  await page.$eval("#load", (button) => button.scrollIntoView({ block: "end" }));
  await load("1. e5 *");
  assert.ok((await isOnScreen("bad-pgn")) && (await isOnScreen("bad-games")));
});

onPage("variations nest to any depth", "desktop", async (page, user) => {
  const { press, load, reload, text } = user;
  const depth = 3000;
  const opening = ["a3 (Nf3 ", "a6 (Nf6 ", "a3 (Ng1 ", "a6 (Ng8 "].join("").repeat(depth / 4);
  await load(`${opening}e4${")".repeat(depth)} *`);
  const countMoves = () => page.$$eval("#moves button", (buttons) => buttons.length);
  await page.$eval("#moves p:last-child button:last-of-type", (button) => button.click());
  await press("delete", "undo-delete");
  await reload();
  assert.equal(await text("moves [aria-current]"), `${depth / 2 + 1}. e4`);
  assert.equal(await countMoves(), 2 * depth + 1);
});

onPage("the king and then its rook castles, and Escape lets go", "desktop", async (page, user) => {
  await user.setUp("r3k3/8/8/8/8/8/8/4K2R w Kq");
  await user.press("e1");
  await page.keyboard.press("Escape");
  assert.deepEqual(await user.marked("selected"), []);
  await user.press("e1", "h1", "e8", "a8");
  assert.equal(await user.text("moves"), "1. O-O O-O-O");
});

onPage("the board and the step buttons fit together", "phone", async (page, { isOnScreen }) => {
  for (const height of [740, 553, 460]) {
    await page.setViewportSize({ width: 375, height });
    for (const id of ["d8", "d1", "redo"]) assert.ok(await isOnScreen(id), `${id} at ${height}`);
  }
});

onPage("no message names an option of the package", "desktop", async (page, user) => {
  await user.load("1. e4 e5 2. Sf3 *\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *");
  await user.setUp("4k3/8/8/8/8/8/8/4K3[N] w");
  assert.match(await user.text("bad-games"), /another language.*only Crazyhouse has drops$/);
  assert.doesNotMatch(await user.text("bad-games"), /pass/);
  assert.match(await user.text("bad-fen"), /belong to Crazyhouse$/);
});
