// How the page opens files: their encodings, and their bad games.

import assert from "node:assert/strict";

import { SCREENS, onPage } from "./user.js";

const gameOf = (white) => `[White "${white}"]\n\n1. e4 *\n`;
const CYRILLIC = Buffer.from(gameOf("\xd2\xe0\xeb\xfc"), "latin1");

for (const screen of Object.keys(SCREENS)) {
  onPage("the encoding is asked for first", screen, async (page, user) => {
    const { upload, press, shows, games, download, isOnScreen, picture } = user;
    await upload("tal.pgn", CYRILLIC);
    await shows("question", "tal.pgn is not UTF-8");
    assert.deepEqual(await games(), ["1. New game"]);
    await page.selectOption("#encoding", "windows-1251");
    await shows("sample", "Таль");
    assert.ok(await isOnScreen("open"));
    await picture("encoding");
    await press("open");
    await shows("games", "Таль");
    assert.match(await download(), /\[White "Таль"]/);
  });
}

onPage("an encoding applies to one file", "desktop", async (page, user) => {
  const { upload, press, shows, games } = user;
  await upload("tal.pgn", CYRILLIC);
  await page.selectOption("#encoding", "windows-1251");
  await press("open");
  await shows("games", "Таль");

  await upload("utf-8.pgn", Buffer.from(gameOf("Réti")));
  await shows("games", "Réti");
  await upload("utf-16.pgn", Buffer.from(`\ufeff${gameOf("Đurić")}`, "utf16le"));
  await shows("games", "Đurić");
  await upload("latin.pgn", Buffer.from(gameOf("Hübner"), "latin1"));
  await press("open");
  await shows("games", "Hübner");

  await upload("cancelled.pgn", CYRILLIC);
  await press("cancel");
  await upload("unmarked.pgn", Buffer.from(gameOf("Euwe"), "utf16le"));
  await page.selectOption("#encoding", "utf-16le");
  assert.deepEqual(await games(), ["1. Hübner – ?, *"]);
  await press("open");
  await shows("games", "Euwe");
});

onPage("each bad game is listed", "phone", async (page, { load, text, games, picture }) => {
  const bad = '[White "<i>Ann"]\n[Black "Bo"]\n\n1. e5 *\n';
  await load([gameOf("A"), bad, gameOf("B"), "1. e4 Ke7 *"].join("\n"));
  assert.equal(await text("bad-pgn"), "2 games were left out:");
  const items = await page.locator("#bad-games li").allTextContents();
  assert.equal(items.length, 2);
  assert.match(items[0], /^Game 2, <i>Ann – Bo: line 8: .*e5/);
  assert.match(items[1], /^Game 4, \? – \?: line 14: .*Ke7/);
  assert.deepEqual(await games(), ["1. A – ?, *", "2. B – ?, *"]);
  await picture("bad-games");

  await load(`${gameOf("C")}\n[Variant "Atomic"]\n${gameOf("D")}`);
  assert.match(await text("bad-games"), /^Game 2, D – \?: this page plays only standard chess/);
  await load(gameOf("C"));
  assert.deepEqual([await text("bad-pgn"), await text("bad-games")], ["", ""]);
  await load(" ");
  assert.equal(await text("bad-pgn"), "There is no game in that text.");
});

onPage("a long file is cut, and says so", "desktop", async (page, { upload, shows }) => {
  await upload("long.pgn", Buffer.from("1. e4 *\n\n".repeat(5001)));
  await shows("bad-pgn", "Only the first 5,000 games were read.");
  assert.equal(await page.$eval("#games", (games) => games.length), 5000);
});
