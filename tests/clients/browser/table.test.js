// All that surrounds the board: undo, reload, languages, clocks, rules, study and sharing.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { click, launch, middleOf, movesOf, press, serve, settled, setUp, statusSays, withPage } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const [server, browser] = [await serve(), await launch()];
after(() => browser.close().finally(server.stop));

/**
 * @param {string} address
 * @param {(page: Page) => Promise<unknown>} visit
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
function at(address, visit, options) {
  return withPage(browser, `${server.url}/#/${address}`, (page) => settled(page).then(() => visit(page)), options);
}

/** @type {(page: Page, text: string) => Promise<void>} */
async function load(page, text) {
  await press(page, "share");
  await page.locator("[name=source]").fill(text);
  await page.locator("[name=load]").click();
}

test("a reload keeps the game, and undo takes back the engine's reply too", () =>
  at("chess", async (page) => {
    await click(page, "g1 f3 b1 c3");
    const moves = await movesOf(page);
    assert.equal(moves.length, 4);
    await page.reload();
    await settled(page);
    assert.deepEqual(await movesOf(page), moves);
    await press(page, "undo");
    assert.deepEqual(await movesOf(page), moves.slice(0, 2));
  }));

test("the game, language and notation that release 6ff0eb9 kept are taken up", () =>
  withPage(browser, server.url, async (page) => {
    /** @type {Record<string, string>} */
    const kept = JSON.parse(readFileSync(new URL("../../release/files/storage.json", import.meta.url), "utf8"));
    await page.evaluate((kept) => Object.entries(kept).forEach((entry) => localStorage.setItem(...entry)), kept);
    await page.reload();
    await page.goto(`${server.url}/#/chess`);
    await settled(page);
    assert.deepEqual([await page.locator("h1").innerText(), await movesOf(page)], ["Satranç", ["e4", "e5", "Nf3"]]);
    // Black's clock is running, so only White's is compared.
    assert.deepEqual((await page.locator(".clock, .penalties").allTextContents()).slice(1), ["Ceza 1", "5:00"]);
  }));

test("a damaged kept game is left for a new one", () =>
  at("chess", async (page) => {
    await page.addInitScript(() => sessionStorage.setItem("zeka.game.chess", '{"version": 1, "value": {"record": 7}}'));
    await page.reload();
    await statusSays(page, "Your move");
  }));

test("a bad FEN is explained as text and changes nothing", () =>
  at("chess?moves=e2e4", async (page) => {
    await load(page, "<b>8/8/8</b> w");
    await page.locator(".share .error", { hasText: "bad FEN '<b>8/8/8</b> w'" }).waitFor();
    assert.match(await page.inputValue("[name=fen]"), /4P3/);
    await page.goto(`${server.url}/#/chess?fen=nonsense`);
    await statusSays(page, "Bad FEN 'nonsense'");
    await press(page, "newGame");
    await statusSays(page, "Your move");
  }));

test("the language is the browser's until it is switched, and the scoresheet follows", () =>
  at(
    "chess?moves=g1f3",
    async (page) => {
      assert.deepEqual([await page.locator("h1").innerText(), await movesOf(page)], ["Satranç", ["Af3"]]);
      await page.getByRole("button", { name: "English" }).click();
      await statusSays(page, "Black to move");
      await page.reload();
      await settled(page);
      assert.deepEqual([await page.locator("h1").innerText(), await movesOf(page)], ["Chess", ["Nf3"]]);
      await page.selectOption("[name=notation]", "tr");
      await page.locator(".sheet", { hasText: "Af3" }).waitFor();
    },
    { locale: "tr-TR" },
  ));

test("a Turkish scoresheet loads, its link opens it, and a side line can be left", () =>
  at("chess", async (page) => {
    await load(page, "1. e4 e5 2. Af3 Ac6");
    await statusSays(page, "White to move");
    await press(page, "share");
    await page.goto(await page.inputValue("[name=link]"));
    await page.locator(".sheet", { hasText: "Nc6" }).waitFor();
    await press(page, "back");
    await click(page, "d7 d6");
    assert.deepEqual(await movesOf(page), ["e4", "e5", "Nf3", "d6"]);
    await press(page, "backToGame");
    assert.deepEqual(await movesOf(page), ["e4", "e5", "Nf3", "Nc6"]);
  }));

test("the school rules hold a touched piece and punish an illegal move", () =>
  at("chess", async (page) => {
    await setUp(page, { friend: true, school: true, clock: "5+0" });
    await click(page, "e2");
    await statusSays(page, "touched and must be moved");
    await click(page, "e5");
    await statusSays(page, "White gets a penalty point");
    assert.deepEqual(await page.locator(".clock, .penalties").allTextContents(), ["7:00", "Penalty 1", "5:00"]);
    await click(page, "d2 d4 e2 e4");
    assert.deepEqual(await movesOf(page), ["e4"]);
  }));

test("a flag falls", () =>
  at("alquerque", async (page) => {
    await page.clock.install();
    await setUp(page, { friend: true, clock: "1+0" });
    await click(page, "d3 c3");
    await page.clock.fastForward(61_000);
    await statusSays(page, /White wins.*time ran out/);
  }));

test("hint, flip, a draw offer and resigning", () =>
  at("chess?fen=6k1/5ppp/8/8/8/8/8/R3K3+w", async (page) => {
    await press(page, "hint");
    await statusSays(page, "Ra8#");
    const before = await middleOf(page, "h8");
    await press(page, "flip");
    assert.deepEqual((await middleOf(page, "a1")).map(Math.round), before.map(Math.round));
    await press(page, "offer");
    await press(page, "accept");
    await statusSays(page, "Agreement");
    await press(page, "undo");
    await press(page, "resign");
    await press(page, "confirm");
    await statusSays(page, /Black wins.*Resignation/);
  }));

test("Mangala keeps the score of five sets, which the players start in turn", () =>
  at("mangala", async (page) => {
    await setUp(page, { friend: true });
    for (const set of [1, 2, 3, 4, 5]) {
      await statusSays(page, `Player ${2 - (set % 2)} to move`);
      await press(page, "resign");
      await press(page, "confirm");
      if (set < 5) await press(page, "nextSet");
    }
    await page.reload();
    await statusSays(page, /Player 2 wins.*3–2/);
    assert.deepEqual(await page.locator(".sets").allTextContents(), ["10101", "01010"]);
  }));

test("study shows the best lines and the bar", () =>
  at("chess?moves=f2f3+e7e5+g2g4", async (page) => {
    await press(page, "study");
    await page.locator(".evaluation[aria-valuenow='0']").waitFor();
    await page.locator(".lines button", { hasText: "Qh4#" }).click();
    await statusSays(page, "Black wins");
  }));

test("in a solved game each move is marked with its value", () =>
  at("three-mens-morris?fen=1b1/bw1/w2+w+1+1+0", async (page) => {
    await press(page, "study");
    await page.locator(".values .win", { hasText: "c3Win in 1" }).waitFor();
    assert.equal(await page.locator(".badge").count(), 5);
  }));
