// The keys that step through a game.

import { continued } from "../games/tree.js";

/** @typedef {import("./table.js").Table} Table */

/** The line that each step button leads to. @type {Record<"first" | "back" | "forward" | "last", (session: {tree: Tree, line: number[]}) => number[]>} */
export const STEPS = {
  first: () => [],
  back: ({ line }) => line.slice(0, -1),
  forward: ({ tree, line }) => continued(tree, line).slice(0, line.length + 1),
  last: ({ tree, line }) => continued(tree, line),
};

/** @type {Record<string, keyof typeof STEPS>} */
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  ArrowUp: "first",
  Home: "first",
  ArrowDown: "last",
  End: "last",
};

/** @param {Table} table */
export function listenToKeys(table) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "f") table.flip();
    if (!(event.key in KEYS)) return;
    event.preventDefault();
    table.goTo(STEPS[KEYS[event.key]](table.session));
  };
  addEventListener("keydown", onKey, { signal: table.visit });
}
