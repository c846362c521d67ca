// Each kind of move, made with the mouse, the keyboard or a finger.

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, middleOf, movesOf, press, settled, setUp, stage, statusSays } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const { at } = await stage();

/**
 * Checks the moves that `act` makes from a position.
 * @param {string} game
 * @param {string | null} fen
 * @param {string[]} moves
 * @param {(page: Page) => Promise<unknown>} act
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
function makes(game, fen, moves, act, options) {
  const address = `${game}?${new URLSearchParams(fen ? { fen } : { moves: "" })}`;
  /** @param {Page} page */
  const visit = async (page) => {
    await act(page);
    await page
      .locator(".sheet button")
      .nth(moves.length - 1)
      .waitFor();
    assert.deepEqual(await movesOf(page), moves);
  };
  return at(address, visit, options);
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
      await page.locator("[data-cell=w1][aria-label='First player, pit 1. Stones: 1']").waitFor();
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

test("a double tap on a pit is one move", () =>
  makes("mangala", null, ["4"], async (page) => {
    // Time stands still, so the taps are as close on a busy machine.
    await page.evaluate(() => (performance.now = () => 0));
    await click(page, "w4 w4");
  }));

test("a capture of Mangala is told and shown until the next move", () =>
  makes("mangala", "4,4,4,4,3,4/4,4,4,4,4,4 w 0 1", ["6"], async (page) => {
    await click(page, "w6");
    await statusSays(page, "pit 2 even, so its 4 stones are captured");
    assert.deepEqual(
      [await page.locator(".gain").allTextContents(), await page.locator(".emptied").count()],
      [["+5"], 1],
    );
  }));

test("a short capture and a wrong touch in mid-chain get the rule", () =>
  makes("turkish-draughts", "8/7b/3b4/8/b2b4/w2w4/8/8 w 0", ["d3d5d7"], async (page) => {
    await click(page, "a3");
    await statusSays(page, "this way takes 1, and 2 can be taken");
    await click(page, "d3 d5 e5");
    await statusSays(page, "this one takes 2");
    await click(page, "d7");
  }));

test("a hint follows Surakarta's loop", () =>
  at("surakarta?fen=6/6/6/6/w5/1b4+w+0", async (page) => {
    await press(page, "hint");
    assert.ok(((await page.locator(".advice .arrow").getAttribute("points")) ?? "").split(" ").length > 20);
  }));

test("Hexxagon's clones and jumps look different", () =>
  at("hexxagon?moves=", async (page) => {
    await click(page, "a1");
    assert.deepEqual([await page.locator(".target.spot").count(), await page.locator(".target.leap").count()], [3, 5]);
  }));

test("Four Stones warns of the step that loses", () =>
  at(`four-stones?moves=${"d3e3+b3a3+e3d3+a3b3+".repeat(2)}d3e3+b3a3`, async (page) => {
    await click(page, "e3");
    await statusSays(page, "would lose at once");
    assert.equal(await page.locator(".pitfall").count(), 1);
  }));

test("the arrow keys step after a mouse move, and a pass by keyboard keeps the focus", () =>
  at("conquer?moves=", async (page) => {
    await click(page, "a3 e3");
    await page.keyboard.press("ArrowLeft");
    await statusSays(page, "Move 0 of 1");
    await page.keyboard.press("ArrowDown");
    await statusSays(page, "Black to move");
    await page.locator("[data-cell][tabindex='0']").focus();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await statusSays(page, "White to move");
    assert.equal(await page.evaluate(() => document.activeElement?.matches("[name=pass], [data-cell]")), true);
  }));

test("a premove is played when zeka has moved", () =>
  at("chess", async (page) => {
    await setUp(page, { level: 8 });
    await click(page, "g1");
    for (const cell of ["f3", "b1", "c3"]) {
      await page.mouse.click(...(await middleOf(page, cell)));
      await statusSays(page, "thinking");
    }
    assert.equal(await page.locator(".premove").count(), 2);
    await page.locator(".sheet > button", { hasText: "Nc3" }).waitFor();
  }));
