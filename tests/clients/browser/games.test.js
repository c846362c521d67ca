// Every game of the gallery is played to its end by clicking.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { launch, movesOf, playAtRandom, serve, setUp, turnTo, withPage, ZEKA } from "./support.js";

/** Strong enough to finish off a random player quickly. */
const LEVEL = 4;

/** @type {{id: string, name: string}[]} */
const games = JSON.parse(execFileSync(ZEKA, ["games", "--json"], { encoding: "utf8" }));
const fullSized = games.filter(({ id }) => id === "chess960" || !/(-\d+(x\d+)?|960)$/.test(id));
// The variants of data share their code, so two stand for all: a wide board with drops, and a small one.
const [firstOfData, firstBoardGame] = ["capablanca", "turkish-draughts"].map((first) =>
  fullSized.findIndex(({ id }) => id === first),
);
const played = fullSized.filter(
  ({ id }, index) => index < firstOfData || index >= firstBoardGame || ["capahouse", "gardner"].includes(id),
);
const [server, browser] = [await serve(), await launch()];
after(() => browser.close().finally(server.stop));

test("the gallery has every game under its name", () =>
  withPage(browser, server.url, async (page) => {
    await page.waitForSelector(".card");
    assert.deepEqual(
      (await page.locator(".card h3").allTextContents()).sort(),
      fullSized.map(({ name }) => name).sort(),
    );
    assert.deepEqual(
      (await page.locator(".card h3, .sizes a").allTextContents()).sort(),
      games.map(({ name }) => name).sort(),
    );
    await page.locator("[data-game=surakarta]").click();
    await page.locator("h1", { hasText: "Surakarta" }).waitFor();
  }));

test("every game is played to its end", (all) =>
  withPage(browser, server.url, async (page) => {
    for (const [index, { id }] of played.entries()) {
      await all.test(id, async (one) => {
        await turnTo(page, id);
        await setUp(page, { level: LEVEL, second: index % 2 === 1 });
        assert.equal(await playAtRandom(page), "over");
        const [moves, score] = [await movesOf(page), await page.locator(".sheet p").innerText()];
        assert.match(score, /^(1-0|0-1|1\/2-1\/2)$/);
        assert.match(await page.locator(".status h2").innerText(), /win|Draw/);
        one.diagnostic(`${moves.length} plies, ${score}: ${await page.locator(".status p:visible").innerText()}`);
      });
    }
  }));
