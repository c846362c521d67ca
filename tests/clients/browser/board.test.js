// Each kind of move, made with the mouse, the keyboard or a finger.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { click, launch, middleOf, movesOf, press, serve, settled, statusSays, withPage } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const [server, browser] = [await serve(), await launch()];
after(() => browser.close().finally(server.stop));

/**
 * Checks the moves that `act` makes from a position.
 * @param {string} game
 * @param {string | null} fen
 * @param {string[]} moves
 * @param {(page: Page) => Promise<unknown>} act
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
function makes(game, fen, moves, act, options) {
  const url = `${server.url}/#/${game}?${new URLSearchParams(fen ? { fen } : { moves: "" })}`;
  /** @param {Page} page */
  const visit = async (page) => {
    await settled(page);
    await act(page);
    await page
      .locator(".sheet button")
      .nth(moves.length - 1)
      .waitFor();
    assert.deepEqual(await movesOf(page), moves);
  };
  return withPage(browser, url, visit, options);
}

/** @type {(page: Page, from: string, to: string) => Promise<void>} */
async function drag(page, from, to) {
  await page.mouse.move(...(await middleOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(page, to)), { steps: 3 });
  await page.mouse.up();
  await settled(page);
}

test("targets, the last move and a capture are marked", () =>
  makes("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", ["exd6"], async (page) => {
    await click(page, "e5");
    assert.equal(await page.locator(".target").count(), 2);
    await click(page, "d6");
    assert.deepEqual([await page.locator(".last").count(), await page.locator(".ghost").count()], [2, 1]);
  }));

test("dragging moves, castles and drops", () =>
  makes("crazyhouse", "4k3/8/8/8/8/8/8/4K2R[Nq] w K - 0 1", ["O-O", "Q@a5", "N@d6+"], async (page) => {
    await drag(page, "e1", "h1");
    await drag(page, "b@q", "a5");
    await click(page, "w@n d6");
  }));

test("a promotion asks for the piece", () =>
  makes("chess", "4k3/P6p/8/8/8/8/8/4K3 w - - 0 1", ["a8=N"], async (page) => {
    await click(page, "a7 a8");
    await page.getByRole("button", { name: "White knight" }).click();
  }));

test("the keyboard walks the board and types moves", () =>
  makes("chess", null, ["Nc3", "e5"], async (page) => {
    await page.locator("[data-cell][tabindex='0']").focus();
    for (const key of ["ArrowRight", "Enter", "ArrowUp", "ArrowUp", "ArrowRight", "Space"])
      await page.keyboard.press(key);
    await statusSays(page, "Black to move");
    await page.locator("[name=move]").fill("e5");
    await page.keyboard.press("Enter");
  }));

test("a finger plays on a phone, where nothing is wider than the screen", () =>
  makes(
    "mangala",
    null,
    ["4", "1"],
    async (page) => {
      await page.touchscreen.tap(...(await middleOf(page, "w4")));
      await statusSays(page, "moves again");
      await page.touchscreen.tap(...(await middleOf(page, "w1")));
      await page.locator("[data-cell=w1][aria-label='w1: 1']").waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    },
    { hasTouch: true, isMobile: true, viewport: { width: 360, height: 700 }, reducedMotion: "no-preference" },
  ));

test("a chain goes a leg at a time, by either route", () =>
  makes("turkish-draughts", "8/8/8/W1b2b2/8/8/w6b/8 w 0", ["a5d5h5h1"], async (page) => {
    await click(page, "a2");
    await statusSays(page, "Capturing is compulsory");
    await click(page, "a5 e5");
    assert.equal(await page.locator(".doomed").count(), 1);
    await click(page, "h5 h1");
  }));

test("a chain that may stop does so at a second touch", () =>
  makes("trap", "8/8/8/8/b7/1b6/b7/wb1b1b2 w", ["a1c1e1"], (page) => click(page, "a1 c1 e1 e1")));

test("a mill asks what to remove", () =>
  makes("nine-mens-morris", "1--w--w/-1-1-1-/--2b--/w2-1b1/--3--/-b-b-1-/w--1--1 w 5 5 0", ["a7xe5"], async (page) => {
    await click(page, "a7");
    await statusSays(page, "Choose a piece to remove");
    await click(page, "e5");
  }));

test("Fanorona asks which row to take, and any stone of the row answers", () =>
  makes("fanorona", "9/9/bbw1bb1b1/9/9 w 6", ["c3d3W"], (page) => click(page, "c3 d3 a3")));

test("a forced pass is a button", () =>
  makes("othello", "8/8/8/8/8/8/8/wbb5 b", ["pass", "d1"], async (page) => {
    await press(page, "pass");
    await click(page, "d1");
    await statusSays(page, "Black wins");
  }));

test("animations run to their end", () =>
  makes(
    "surakarta",
    "6/6/6/6/w5/1b3b w 4",
    ["a2b1"],
    async (page) => {
      await click(page, "a2 b1");
      await page.waitForFunction(() => document.getAnimations().length === 0);
      assert.deepEqual([await page.locator(".trail").count(), await page.locator(".board .man").count()], [1, 2]);
    },
    { reducedMotion: "no-preference" },
  ));
