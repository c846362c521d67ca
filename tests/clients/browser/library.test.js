// What the browser keeps: the library of games, the editor's positions and the worksheet.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { click, load, middleOf, movesOf, press, settled, setUp, sideLinesOf, stage, statusSays } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const { at, root } = await stage();

/** @type {Record<string, string>} */
const RELEASE = JSON.parse(readFileSync(new URL("../../release/files/storage.json", import.meta.url), "utf8"));

/** @type {(page: Page, kept: Record<string, string>) => Promise<void>} */
async function openWith(page, kept) {
  await page.evaluate((kept) => Object.entries(kept).forEach((entry) => localStorage.setItem(...entry)), kept);
  await page.reload();
  await page.goto(`${root}#/chess`);
  await settled(page);
}

/** @param {Page} page */
async function openLibrary(page) {
  await page.locator("a[href='#/library']").click();
  await page.locator(".library").waitFor();
  return page.locator(".library li");
}

test("the game, language and notation that release 6ff0eb9 kept are taken up", () =>
  at("", async (page) => {
    await openWith(page, RELEASE);
    assert.deepEqual([await page.locator("h1").innerText(), await movesOf(page)], ["Satranç", ["e4", "e5", "Nf3"]]);
    // Black's clock is running, so only White's is compared.
    assert.deepEqual((await page.locator(".clock, .penalties").allTextContents()).slice(1), ["Ceza 1", "4:59"]);
    await page.reload();
    assert.equal(await (await openLibrary(page)).count(), 1);
  }));

test("a side line that the release kept comes back beside its game", () =>
  at("", async (page) => {
    const old = JSON.parse(RELEASE["zeka.game.chess"]);
    const { record, left, leftBefore } = old.value;
    Object.assign(old.value, { shelved: { record, left, leftBefore }, record: { ...record, moves: ["e2e4", "c7c5"] } });
    await openWith(page, { "zeka.game.chess": JSON.stringify(old) });
    assert.deepEqual([await movesOf(page), await sideLinesOf(page)], [["e4", "e5", "Nf3"], ["1… c5"]]);
  }));

test("a damaged kept game is left for a new one", () =>
  at("", async (page) => {
    const damaged = '{"version": 1, "value": {"record": 7}}';
    await openWith(page, {
      "zeka.game.chess": damaged,
      "zeka.saved.1": damaged,
      "zeka.open.chess": '{"version": 1, "value": "1"}',
    });
    await statusSays(page, "Your move");
  }));

test("a FEN and a link leave the old game in the library, where it is named, downloaded and deleted", () =>
  at("chess", async (page) => {
    await setUp(page, { friend: true });
    await click(page, "d2 d4");
    await load(page, "4k3/8/8/8/8/8/8/R3K3 w");
    await page.goto(`${root}#/chess?moves=e2e4`);
    await statusSays(page, "Black to move");
    await click(page, "e7 e5");
    const rows = await openLibrary(page);
    assert.equal(await rows.count(), 3);
    await rows.last().locator("[name=name]").fill("<i>Ders</i> 1");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      rows.last().locator("[name=download]").click(),
    ]);
    assert.match(readFileSync(await download.path(), "utf8"), /1\. d4 \*/);
    await rows.first().locator("[name=delete]").click();
    await page.locator("[name=confirm]").click();
    await page.reload();
    await rows.first().waitFor();
    assert.deepEqual([await rows.count(), await rows.last().locator("[name=name]").inputValue()], [2, "<i>Ders</i> 1"]);
    await rows.last().locator("[name=open]").click();
    await press(page, "moves");
    assert.deepEqual(await movesOf(page), ["d4"]);
  }));

test("a file in an old Turkish encoding opens, with all its games", () =>
  at("chess", async (page) => {
    await press(page, "share");
    const buffer = Buffer.from('[White "Ay\xfee Y\xfdlmaz"]\n\n1. e4 1-0\n\n[Variant "mangala"]\n\n1. 4 *', "latin1");
    await page.locator("[type=file]").setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer });
    await statusSays(page, /Ayşe Yılmaz wins.*All 2 games/);
    assert.equal(await (await openLibrary(page)).count(), 2);
  }));

test("a second tab takes the game over, and closing the first loses nothing", () =>
  at("chess", async (page) => {
    await setUp(page, { friend: true, clock: "5+0" });
    await click(page, "e2 e4");
    const second = await page.context().newPage();
    await second.goto(page.url());
    await click(second, "e7 e5");
    await statusSays(page, "open in another tab");
    await press(page, "goOnHere");
    await click(page, "g1 f3");
    await press(second, "goOnHere");
    await click(second, "b8 c6");
    await page.close({ runBeforeUnload: true });
    const third = await second.context().newPage();
    await third.goto(second.url());
    await settled(third);
    assert.deepEqual(await movesOf(third), ["e4", "e5", "Nf3", "Nc6"]);
  }));

test("a late write of the tab that lost a game does not take it back", () =>
  at("chess", async (page) => {
    await setUp(page, { friend: true });
    await click(page, "e2 e4");
    const stale = await page.evaluate(() => ({ ...localStorage }));
    const second = await page.context().newPage();
    await second.goto(page.url());
    await click(second, "e7 e5");
    await statusSays(page, "open in another tab");
    await page.evaluate((stale) => Object.assign(localStorage, stale), stale);
    await page.waitForFunction(() => JSON.stringify({ ...localStorage }).includes("e7e5"), null, { polling: 20 });
    await click(second, "g1 f3");
    assert.deepEqual(await movesOf(second), ["e4", "e5", "Nf3"]);
  }));

for (const [name, spoil] of Object.entries({
  full: () => (Storage.prototype.setItem = () => JSON.parse("no room")),
  forbidden: () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("no access") }),
})) {
  test(`a ${name} store says so, and the game goes on`, () =>
    at("chess", async (page) => {
      await page.addInitScript(spoil);
      await page.reload();
      await click(page, "e2 e4");
      await page.locator(".unkept", { hasText: "not kept" }).waitFor();
      assert.deepEqual([(await movesOf(page)).length, await (await openLibrary(page)).count()], [2, 1]);
    }));
}

test("a position is set up by hand, printed, put on the worksheet and played", () =>
  at("chess", async (page) => {
    await page.evaluate(() => (window.print = () => {}));
    await page.locator("[name=arrange]").click();
    await page.locator("[name=clear]").click();
    await page.locator(".editor .error", { hasText: "White has no king" }).waitFor();
    for (const [man, cell] of [
      ["wk", "g6"],
      ["bk", "g8"],
      ["wr", "a1"],
      ["wq", "b1"],
      ["eraser", "b1"],
    ]) {
      await page.locator(`[data-tool=${man}]`).click();
      await page.mouse.click(...(await middleOf(page, cell)));
    }
    await page.locator("[name=print]").click();
    assert.equal(await page.locator(".printout .man").count(), 3);
    await page.locator("[name=addToWorksheet]").dblclick();
    await page.locator("[name=play]").click();
    await page.locator("dialog .primary").click();
    await click(page, "a1 a8");
    await statusSays(page, "You win");
    await page.goto(`${root}#/worksheet`);
    await page.locator("[name=task]").last().fill("Mate in one");
    await page.locator("[name=delete]").first().click();
    await page.reload();
    assert.equal(await page.locator("[name=task]").inputValue(), "Mate in one");
  }));
