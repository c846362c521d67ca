// The folder that `make site` builds plays behind a plain file server. Run it with SITE set.

import assert from "node:assert/strict";
import { test } from "node:test";

import { movesOf, playAtRandom, press, settled, setUp, stage } from "./support.js";

const { at } = await stage();

test("the static site solves a small game", () =>
  at("trap-4x4", async (page) => {
    await press(page, "study");
    await page.locator(".badge").nth(3).waitFor();
  }));

for (const game of ["chess", "mangala"]) {
  test(`the static site plays and studies ${game}`, () =>
    at("", async (page) => {
      await page.locator(`[data-game=${game}]`).click();
      await press(page, "study");
      await page.locator(".lines button").first().waitFor();
      // Leaving the tab ends the worker in the middle of a search.
      await press(page, "moves");
      await setUp(page, { level: 4 });
      assert.equal(await playAtRandom(page), "over");
      const moves = await movesOf(page);
      await page.reload();
      assert.deepEqual([await settled(page), await movesOf(page)], ["over", moves]);
    }));
}
