// A game's moves with their variations, as src/records/tree.rs has them. A line is the nodes on a way from the root.

const ROOT = 0;

/**
 * @param {string} game
 * @param {string | null} fen
 * @param {string[]} moves
 * @returns {Tree}
 */
export function newTree(game, fen, moves = []) {
  const nodes = ["", ...moves].map((move, id) => ({ move, children: id < moves.length ? [id + 1] : [] }));
  return { game, fen, school: false, tags: [], nodes, stop: null };
}

/** @param {number[]} line */
export function endOf(line) {
  return line.at(-1) ?? ROOT;
}

/**
 * `line` and all that goes on from it.
 * @param {Tree} tree
 * @param {number[]} line
 */
export function continued({ nodes }, line) {
  const whole = [...line];
  for (let [next] = nodes[endOf(line)].children; next; [next] = nodes[next].children) whole.push(next);
  return whole;
}

/** @param {Tree} tree */
export function mainLine(tree) {
  return continued(tree, []);
}

/** @type {(tree: Tree, line: number[]) => boolean} */
export function isOnMainLine({ nodes }, line) {
  return line.every((id, ply) => nodes[line[ply - 1] ?? ROOT].children[0] === id);
}

/** @type {(tree: Tree, line: number[]) => boolean} */
export function isMainLine(tree, line) {
  return isOnMainLine(tree, line) && tree.nodes[endOf(line)].children.length === 0;
}

/** @type {(tree: Tree, line: number[]) => GameRecord} */
export function recordOf({ game, fen, school, nodes }, line) {
  return { game, fen, school, moves: line.map((id) => nodes[id].move) };
}

/**
 * The place in the game from which a side line set out.
 * @type {(tree: Tree, line: number[]) => number[]}
 */
export function forkOf(tree, line) {
  const main = mainLine(tree);
  const parting = main.findIndex((id, ply) => tree.nodes[id].move !== tree.nodes[line[ply]]?.move);
  return parting < 0 ? main : main.slice(0, parting);
}

/** @type {(tree: Tree, parent: number, move: string) => number} */
export function add({ nodes }, parent, move) {
  nodes[parent].children.push(nodes.length);
  return nodes.push({ move, children: [] }) - 1;
}

/**
 * The line after a move that leaves the main line alone. At its end, as in PGN, that takes a variation which repeats
 * its last move.
 * @type {(tree: Tree, line: number[], move: string) => number[]}
 */
export function tryMove(tree, line, move) {
  /** @type {(from: number[], skipped: number, move: string) => number[]} */
  const onward = (from, skipped, move) => {
    const known = tree.nodes[endOf(from)].children.slice(skipped).find((id) => tree.nodes[id].move === move);
    return [...from, known ?? add(tree, endOf(from), move)];
  };
  const isAtEnd = line.length > 0 && isMainLine(tree, line);
  return onward(isAtEnd ? onward(line.slice(0, -1), 1, tree.nodes[endOf(line)].move) : line, 0, move);
}

/** @param {TreeNode} node */
export function hasNotes({ children, marks, lead, comment }) {
  return children.length > 1 || Boolean(marks?.length || lead || comment);
}

/**
 * Removes the last move of `line`, with all that follows it.
 * @type {(tree: Tree, line: number[]) => void}
 */
export function prune({ nodes }, line) {
  const parent = nodes[endOf(line.slice(0, -1))];
  parent.children = parent.children.filter((id) => id !== endOf(line));
}

/**
 * Cuts the main line to `plies` moves. What has notes stays as a variation; false if no move is left to hold it.
 * @type {(tree: Tree, plies: number) => boolean}
 */
export function takeBack(tree, plies) {
  const main = mainLine(tree);
  const last = tree.nodes[endOf(main.slice(0, plies))];
  const isWorthKeeping = last.children.length > 1 || main.slice(plies).some((id) => hasNotes(tree.nodes[id]));
  if (isWorthKeeping && plies === 0) return false;
  if (isWorthKeeping) tree.nodes[add(tree, endOf(main.slice(0, plies - 1)), last.move)].children = last.children;
  last.children = [];
  return true;
}

/** @type {(tree: Tree, name: string) => string | undefined} */
export function tagOf({ tags }, name) {
  const value = tags.find(([known]) => known === name)?.[1].trim();
  return value && value !== "?" ? value : undefined;
}

/** @type {(tree: Tree, name: string, value: string) => void} */
export function setTag(tree, name, value) {
  const known = tree.tags.find(([known]) => known === name);
  if (known) known[1] = value || "?";
  else tree.tags.push([name, value || "?"]);
}
