// What src/play/web/api.rs and src/view send and take.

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
}

interface Change {
  touched: string[];
  slides: { to: string; trail: Spot[] }[];
  taken: Record<string, Man>;
  turned: string[];
  sown: string[];
  emptied: string[];
}

interface Card {
  id: string;
  name: string;
  isChess: boolean;
  summary: string;
  rules: string[];
  sets: number;
  hasTouchMove: boolean;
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
  sheet: { number: number; side: Side; text: string }[];
  /** Whose turn it is after the last move, and how the whole game has ended. */
  lastTurn: Side;
  result: { winner: Side | null; score: string; reason: string } | null;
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
  show: Shown;
  read: Mistake & { move: string | null };
  explain: Mistake;
  hint: { move: string; text: string };
  think: { move: string; text: string };
  offer: { accepted: boolean };
  analyse: { depth: number; lines: Line[] };
  values: { moves: MoveValue[]; isComplete: boolean; caveat: string | null };
  load: { record: GameRecord; warnings: string[] };
  write: { text: string };
}
