// Starts a server and a browser, and plays on the page as a person does: by clicking what it shows.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

/**
 * Runs a program whose first line holds its address.
 * @param {string} program
 * @param {string[]} args
 */
async function startServer(program, args) {
  const cache = mkdtempSync(join(tmpdir(), "zeka-"));
  const child = spawn(program, args, {
    env: { ...process.env, XDG_CACHE_HOME: cache },
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(child, "spawn");
  const [line] = await once(createInterface(child.stdout), "line");
  const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
  assert.ok(url, line);
  child.on("exit", () => rmSync(cache, { recursive: true }));
  return { url, stop: () => child.kill() };
}

/** The binary under test. */
export const ZEKA = process.env.ZEKA ?? "zeka";

export function serve() {
  return startServer(ZEKA, ["serve", "--port", "0"]);
}

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync), args: QUIET });
}

/**
 * Runs `visit` in a fresh profile, and fails on any script error or any request to another host.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {(page: Page) => Promise<unknown>} visit
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function withPage(browser, url, visit, options = {}) {
  const usual = /** @type {const} */ ({
    locale: "en-GB",
    reducedMotion: "reduce",
    viewport: { width: 900, height: 620 },
  });
  const context = await browser.newContext({ ...usual, ...options });
  // A busy machine is no failure.
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => {
    // The browser also logs each question that the engine refuses.
    if (message.type() === "error" && !message.location().url.endsWith("/api")) faults.push(message.text());
  });
  context.on(
    "request",
    (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
  );
  try {
    const page = await context.newPage();
    await page.goto(url);
    await visit(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * Waits until it is a person's turn or the game is over, and says which.
 * @param {Page} page
 * @returns {Promise<string>}
 */
export function settled(page) {
  return page.evaluate(async () => {
    for (;;) {
      const state = document.querySelector(".table")?.getAttribute("data-state") ?? "";
      if (["ready", "over", "failed"].includes(state)) return state;
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
  });
}

/**
 * Goes to another game without loading the page again.
 * @param {Page} page
 * @param {string} game
 */
export async function turnTo(page, game) {
  await page.evaluate((game) => {
    document.querySelector(".table")?.remove();
    location.hash = `#/${game}`;
  }, game);
  await settled(page);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function press(page, name) {
  await page.locator(`button[name=${name}]`).click();
  await settled(page);
}

/**
 * @param {Page} page
 * @param {string} cell
 * @returns {Promise<[number, number]>}
 */
export async function middleOf(page, cell) {
  const box = await page.locator(`[data-cell="${cell}"]`).boundingBox();
  assert.ok(box, cell);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/**
 * @param {Page} page
 * @param {string} cells with spaces between them
 */
export async function click(page, cells) {
  for (const cell of cells.split(" ")) {
    await settled(page);
    await page.mouse.click(...(await middleOf(page, cell)));
  }
  await settled(page);
}

/**
 * Starts a game through the dialog.
 * @param {Page} page
 * @param {{friend?: boolean, level?: number, second?: boolean, clock?: string, school?: boolean, here?: boolean}} terms
 */
export async function setUp(page, { friend, level, second, clock, school, here }) {
  await settled(page);
  await page.locator("button[name=new]").click();
  await page.locator(`label:has([value=${friend ? "friend" : "engine"}])`).click();
  if (level) await page.selectOption("[name=level]", String(level));
  await page.locator(`label:has([name=side][value='${second ? 1 : 0}'])`).click();
  if (clock) await page.selectOption("[name=clock]", clock);
  if (school) await page.check("[name=school]");
  if (here) await page.check("[name=here]");
  await page.locator("dialog .primary").click();
  await settled(page);
}

/** @param {Page} page */
export function movesOf(page) {
  return page.locator(".sheet > button").allTextContents();
}

/** @param {Page} page */
export function sideLinesOf(page) {
  return page.locator(".variation button").allTextContents();
}

/** @type {(page: Page, text: string) => Promise<void>} */
export async function paste(page, text) {
  await press(page, "share");
  await page.locator("[name=source]").fill(text);
  await page.locator("[name=load]").click();
}

/**
 * Loads a text that is sound.
 * @type {(page: Page, text: string) => Promise<void>}
 */
export async function load(page, text) {
  await paste(page, text);
  await page.locator(".sheet").waitFor();
  await settled(page);
}

/** @param {Page} page */
export async function pgnOf(page) {
  await press(page, "share");
  const text = await page.waitForFunction(
    () => /** @type {HTMLTextAreaElement} */ (document.querySelector("[name=game]")).value,
  );
  const pgn = String(await text.jsonValue());
  await page.locator("[name=game]").evaluate((field) => Object.assign(field, { value: "" }));
  await press(page, "moves");
  return pgn;
}

/**
 * Starts a server and a browser for a file of tests, and gives the function that opens an address. With SITE set, the
 * server is a plain one for the folder that `make site` builds, from the folder above, as a host may put it under any path.
 */
export async function stage() {
  const site = process.env.SITE && resolve(process.env.SITE);
  const plain = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory"];
  const server = await (site ? startServer("python3", [...plain, dirname(site)]) : serve());
  const browser = await launch();
  after(() => browser.close().finally(server.stop));
  const root = site ? `${server.url}/${basename(site)}/` : `${server.url}/`;
  /**
   * @param {string} address what follows `#/`
   * @param {(page: Page) => Promise<unknown>} visit
   * @param {import("playwright-core").BrowserContextOptions} [options]
   */
  const at = (address, visit, options) =>
    withPage(
      browser,
      `${root}#/${address}`,
      (page) => (address ? settled(page) : page.waitForSelector(".card")).then(() => visit(page)),
      options,
    );
  return { at, root, isStatic: Boolean(site) };
}

/**
 * Waits for the status line to say something.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export function statusSays(page, text) {
  return page.locator(".status", { hasText: text }).waitFor();
}

/** Runs in the page: the middle of everything that the player may click to go on with a move. */
async function openings() {
  const state = () => document.querySelector(".table")?.getAttribute("data-state") ?? "busy";
  while (["busy", "thinking"].includes(state())) await new Promise((resolve) => setTimeout(resolve, 2));
  const choices = "[aria-disabled=false], .chooser button, [name=pass], [name=endMove]";
  const isHolding = document.querySelector("[data-cell][aria-pressed=true]");
  const boxes = [...document.querySelectorAll(isHolding ? choices : `${choices}, .hand button:enabled`)].map((choice) =>
    choice.getBoundingClientRect(),
  );
  return { state: state(), spots: boxes.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]) };
}

/**
 * Clicks at random on what the page offers, until the game is over or `clicks` are spent. Returns the last state.
 * @param {Page} page
 * @param {number} clicks
 */
export async function playAtRandom(page, clicks = 3000) {
  for (let seed = 1; ; clicks -= 1) {
    const { state, spots } = await page.evaluate(openings);
    if (state !== "ready" || clicks === 0) return state;
    assert.notEqual(spots.length, 0, "the page offers nothing to click");
    seed = (seed * 48271) % 0x7fffffff;
    const [x, y] = spots[seed % spots.length];
    await page.mouse.click(x, y);
  }
}
