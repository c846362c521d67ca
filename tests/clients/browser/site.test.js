// The folder that `make site` builds plays behind a plain file server. SITE names it.

import assert from "node:assert/strict";
import { basename, dirname, resolve } from "node:path";
import { after, test } from "node:test";

import { launch, movesOf, playAtRandom, press, settled, setUp, startServer, withPage } from "./support.js";

// Served from the folder above, for a host may put it under any path.
const site = resolve(process.env.SITE ?? "site");
const server = await startServer("python3", [
  "-u",
  "-m",
  "http.server",
  "0",
  "--bind",
  "127.0.0.1",
  "--directory",
  dirname(site),
]);
const browser = await launch();
after(() => browser.close().finally(server.stop));

test("the static site solves a small game", () =>
  withPage(browser, `${server.url}/${basename(site)}/#/trap-4x4`, async (page) => {
    await press(page, "study");
    await page.locator(".badge").nth(3).waitFor();
  }));

for (const game of ["chess", "mangala"]) {
  test(`the static site plays and studies ${game}`, () =>
    withPage(browser, `${server.url}/${basename(site)}/`, async (page) => {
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
