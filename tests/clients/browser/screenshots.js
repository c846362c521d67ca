// node screenshots.js FOLDER [GAME...]: pictures of every screen, or of those boards, on a desktop and a phone, light and dark.

import { join } from "node:path";

import { click, launch, load, playAtRandom, press, serve, settled, turnTo, withPage } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const WIDTHS = { desktop: { width: 1280, height: 800 }, phone: { width: 390, height: 720 } };
const CLICKS = 7;
const STUDY = `[White "Ayşe"] [Black "Ali"]

1. e4 e5 2. Nf3 d6 {Philidor's defence.} 3. Bc4 Bg4 (3... Be7 {is solid.} 4. d4 (4. O-O) 4... exd4) 4. Nc3 g6? 5. Nxe5!
{The queen is bait. [%cal Gc4f7,Gc3d5]} Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0`;

/** Each leaves the page on one screen. They run in this order. @type {Record<string, (page: Page) => Promise<unknown>>} */
const SCREENS = {
  gallery: (page) => page.waitForSelector(".card"),
  tree: async (page) => {
    await turnTo(page, "chess");
    await load(page, STUDY);
    await page.locator(".sheet > button", { hasText: "Nxe5" }).click();
    await page.locator(".notes summary").click();
  },
  review: (page) => press(page, "review").then(() => page.waitForSelector(".review.done")),
  share: (page) => press(page, "share").then(() => page.locator("[name=addToWorksheet]").click()),
  story: async (page) => {
    await turnTo(page, "mangala?fen=4,4,4,4,3,4/4,4,4,4,4,3+w+1+1");
    await click(page, "w4 w6");
  },
  tables: (page) => press(page, "study").then(() => page.waitForSelector("[name=build]")),
  solved: async (page) => {
    await turnTo(page, "three-mens-morris?moves=a1+b2");
    await press(page, "study");
    await page.waitForSelector(".values h2");
  },
  rules: async (page) => {
    await turnTo(page, "international-draughts?moves=32-28");
    await press(page, "rules");
    await page.waitForSelector(".lessons li");
  },
  clock: async (page) => {
    await page.locator("[name=new]").click();
    await page.selectOption("[name=clock]", "custom");
  },
  editor: async (page) => {
    await turnTo(page, "crazyhouse");
    await page.locator("[name=arrange]").click();
    await page.waitForSelector(".editor");
  },
  worksheet: async (page) => {
    for (const game of ["mangala", "nine-mens-morris", "turkish-draughts"]) {
      await turnTo(page, game);
      await press(page, "share");
      await page.locator("[name=addToWorksheet]").click();
    }
    await page.locator("#tools a[href='#/worksheet']").click();
    await page.locator("[name=task]").first().fill("Mate in three.");
  },
  library: (page) =>
    page
      .locator("a[href='#/library']")
      .click()
      .then(() => page.waitForSelector(".library")),
};

const [folder, ...games] = process.argv.slice(2);
const [server, browser] = [await serve(), await launch()];
try {
  await withPage(browser, server.url, async (page) => {
    /** @param {string} name */
    const shoot = async (name) => {
      for (const [width, viewport] of Object.entries(WIDTHS)) {
        await page.setViewportSize(viewport);
        for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({ path: join(folder, `${name}-${width}-${colorScheme}.png`), fullPage: true });
        }
      }
      await page.setViewportSize(WIDTHS.desktop);
      if (name === "worksheet") await page.pdf({ path: join(folder, "worksheet.pdf"), format: "A4" });
    };
    for (const [name, open] of games.length > 0 ? [] : Object.entries(SCREENS)) {
      await open(page);
      await shoot(name);
    }
    for (const game of games) {
      await turnTo(page, game);
      await playAtRandom(page, CLICKS);
      await settled(page);
      await shoot(game);
    }
  });
} finally {
  await browser.close();
  server.stop();
}
