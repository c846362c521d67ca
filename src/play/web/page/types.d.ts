// What src/play/web/api.rs and src/catalogue/view send and take.

type Side = 0 | 1;
type Spot = [number, number];
type Lang = "en" | "tr";
type Colour = "white" | "black" | "red" | "blue" | "first" | "second";
/** A side's letter and a kind: `wq`. */
type Man = string;

interface Cell {
  name: string;
  at: Spot;
  shape: "light" | "dark" | "square" | "hollow" | "hexagon" | "pit" | "store" | "point";
  zone?: string;
}

interface Layout {
  size: Spot;
  material: string;
  men: string;
  lettered: Record<string, string[]>;
  colours: [Colour, Colour];
  tally: "none" | "pieces" | "material" | "checks" | "stones";
  field: [Spot, Spot] | null;
  cells: Cell[];
  strokes: { through: Spot[]; tone: string }[];
  labels: { at: Spot; text: string; inside: boolean }[];
}

interface Scene {
  men: Record<string, Man>;
  stones: Record<string, number>;
  hands: [Man[], Man[]] | null;
  tally: [number, number];
}

interface Leg {
  act: "pick" | "go" | "place" | "remove" | "choose" | "promote" | "sow";
  cell: string;
  takes?: string[];
  becomes?: Man;
}

interface Way {
  move: string;
  legs: Leg[];
  /** Where its path is not straight. */
  trail?: Spot[];
}

interface Change {
  touched: string[];
  slides: { to: string; trail: Spot[] }[];
  taken: Record<string, Man>;
  turned: string[];
  sown: string[];
  emptied: string[];
  stored: Record<string, number>;
}

interface Card {
  id: string;
  name: string;
  isChess: boolean;
  summary: string;
  rules: string[];
  sets: number;
  hasTouchMove: boolean;
  /** Of its files. */
  extension: string;
  /** For setting a position up: the kinds of piece, and what else it holds. */
  kinds: string;
  switches: string[];
  /** The full game and its other sizes. */
  sizes: { id: string; name: string }[];
  layout: Layout;
  scene: Scene;
}

interface GameRecord {
  game: string;
  fen: string | null;
  moves: string[];
  school: boolean;
}

interface TreeNode {
  move: string;
  /** The first goes on with the line, and the others are variations. */
  children: number[];
  marks?: number[];
  lead?: string;
  comment?: string;
}

interface Tree extends Omit<GameRecord, "moves"> {
  tags: [string, string][];
  /** The first is the position before any move. */
  nodes: TreeNode[];
  stop: { why: "resignation" | "flag" | "agreement"; side: Side } | null;
}

interface Shown {
  fen: string;
  turn: Side;
  scene: Scene;
  ways: Way[];
  change: Change | null;
  check: string | null;
  obligation: string | null;
  switches: boolean[];
  /** Each move that loses at once, and a warning. */
  pitfalls: [string, string][];
  story: { side: Side; text: string; sentences: string[] }[];
  result: { winner: Side | null; score: string; reason: string } | null;
}

interface WrittenMove {
  number: number;
  side: Side;
  text: string;
}

interface Standing {
  /** By node. */
  moves: WrittenMove[];
  /** At the end of the main line. */
  turn: Side;
  result: Shown["result"];
}

interface Lesson {
  text: string;
  legal: { scene: Scene; way: Way; after: Pick<Shown, "scene" | "change" | "check">; sentences: string[] } | null;
  illegal: { scene: Scene; cells: string[]; sentences: string[] } | null;
}

interface ReviewedPly {
  ply: number;
  assessment: unknown;
  /** The first player's expected score. */
  share: number;
  lapse: { symbol: string; name: string; better: string; text: string } | null;
}

interface Line {
  move: string;
  score: string;
  /** The first player's share of the evaluation bar. */
  share: number;
  text: string;
}

interface MoveValue {
  move: string;
  text: string;
  value: "win" | "draw" | "loss";
  plies: number | null;
  margin: number | null;
}

interface Mistake {
  text: string | null;
  /** What the opponent gains, if there is a penalty. */
  extraSeconds: number | null;
}

interface Answers {
  games: Card[];
  card: Card;
  start: { fen: string | null };
  rules: { layout: Layout; rules: Lesson[] };
  arrange: { fen: string; fault: string | null };
  show: Shown;
  sheet: Standing;
  read: Mistake & { move: string | null };
  explain: Mistake;
  hint: { move: string; text: string };
  think: { move: string; text: string };
  offer: { accepted: boolean };
  analyse: { depth: number; lines: Line[] };
  review: { plies: ReviewedPly[] };
  values: {
    moves: MoveValue[];
    verdict: string | null;
    share: number | null;
    isComplete: boolean;
    caveat: string | null;
    outlook: string | null;
    canBuild: boolean;
  };
  build: { isSolved: boolean };
  progress: { share: number | null };
  load: { games: { tree: Tree; near: Side; sets: number[]; warnings: string[] }[]; shown: number; warnings: string[] };
  write: { text: string };
}
