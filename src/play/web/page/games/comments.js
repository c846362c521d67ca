// A comment's words, and the commands in it by which PGN carries arrows and clock times.

const COMMAND = /\[%[^\]]*\]/g;
const DRAWING = /\[%c[as]l ([^\]]*)\]/g;
/** A colour's letter, and one cell or two: `Ge2e4`, or `G32-28` where the cells are numbers. */
const SHAPE = /^[A-Z]([a-z]?\d+|[wb]s)-?([a-z]?\d+|[wb]s)?$/;

/** @param {string} text */
function tidy(text) {
  return text.replace(/\s+/g, " ").trim();
}

/** @param {string} comment */
export function wordsOf(comment = "") {
  return tidy(comment.replace(COMMAND, ""));
}

/** @type {(comment: string | undefined, words: string) => string} */
export function withWords(comment, words) {
  return tidy([words, ...(comment?.match(COMMAND) ?? [])].join(" "));
}

/** @param {string} comment */
function shapeTexts(comment) {
  return [...comment.matchAll(DRAWING)].flatMap(([, list]) => list.split(",").map(tidy));
}

/** @param {string} text */
function cellsOf(text) {
  return SHAPE.exec(text)?.slice(1).filter(Boolean) ?? [];
}

/**
 * Each arrow as two cells, and each ring as one.
 * @param {string} comment
 */
export function shapesOf(comment = "") {
  return shapeTexts(comment).map(cellsOf);
}

/**
 * The comment with this shape, or without it if it has it.
 * @type {(comment: string | undefined, cells: string[]) => string}
 */
export function toggleShape(comment = "", cells) {
  const old = shapeTexts(comment);
  const texts = old.filter((text) => cellsOf(text).join() !== cells.join());
  if (texts.length === old.length) texts.push(`G${cells.join(/^\d/.test(cells[0]) ? "-" : "")}`);
  const commands = ["csl", "cal"].map((name) => {
    const list = texts.filter((text) => (cellsOf(text).length === 1) === (name === "csl"));
    return list.length > 0 ? `[%${name} ${list.join(",")}]` : "";
  });
  return tidy([comment.replace(DRAWING, ""), ...commands].join(" "));
}
