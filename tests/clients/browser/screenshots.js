// node screenshots.js FOLDER [GAME...]: pictures of the gallery and of every board, at a desktop's and a phone's width.

import { join } from "node:path";

import { launch, playAtRandom, serve, turnTo, withPage } from "./support.js";

const SCREENS = { desktop: { width: 1280, height: 800 }, phone: { width: 375, height: 740 } };
const CLICKS = 7;

const [folder, ...wanted] = process.argv.slice(2);
const [server, browser] = [await serve(), await launch()];
try {
  await withPage(browser, server.url, async (page) => {
    /** @param {string} name */
    const shoot = async (name) => {
      for (const [screen, viewport] of Object.entries(SCREENS)) {
        await page.setViewportSize(viewport);
        await page.screenshot({ path: join(folder, `${screen}-${name}.png`), fullPage: name === "gallery" });
      }
    };
    await page.waitForSelector(".card");
    const links = await page
      .locator(".card a")
      .evaluateAll((all) => all.map((link) => link.getAttribute("href") ?? ""));
    if (wanted.length === 0) await shoot("gallery");
    for (const game of wanted.length > 0 ? wanted : links.map((link) => link.slice("#/".length))) {
      await turnTo(page, game);
      await playAtRandom(page, CLICKS);
      await shoot(game);
    }
  });
} finally {
  await browser.close();
  server.stop();
}
