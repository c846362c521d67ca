// Every text of the page, in English and Turkish.

import { keep, recall } from "./storage.js";

const WORDS = {
  welcome: ["Pick a board", "Bir tahta seç"],
  invitation: [
    "Play zeka at your own level, play a friend, or study a position.",
    "zeka ile kendi düzeyinde ya da bir arkadaşınla oyna, istersen bir konumu incele.",
  ],
  boardGames: ["Chess and board games", "Satranç ve zekâ oyunları"],
  variants: ["Chess variants", "Satranç çeşitleri"],
  allGames: ["All games", "Tüm oyunlar"],
  rulesAndSizes: ["Rules and other sizes", "Kurallar ve diğer boylar"],
  noServer: [
    "zeka does not answer. Is “zeka serve” still running?",
    "zeka yanıt vermiyor. “zeka serve” hâlâ çalışıyor mu?",
  ],
  noEngine: ["The engine could not be loaded, or has stopped.", "Motor yüklenemedi ya da durdu."],
  cannotLoad: ["This cannot be loaded", "Bu konum ya da oyun yüklenemiyor"],
  retry: ["Try again", "Yeniden dene"],

  white: ["White", "Beyaz"],
  black: ["Black", "Siyah"],
  red: ["Red", "Kırmızı"],
  blue: ["Blue", "Mavi"],
  first: ["Starts", "Başlayan"],
  second: ["Follows", "İkinci"],
  you: ["You", "Sen"],
  player: ["Player {0}", "{0}. oyuncu"],
  board: ["Board. The arrow keys move, Enter picks.", "Tahta. Ok tuşlarıyla gez, Enter ile seç."],
  noneTally: ["", ""],
  piecesTally: ["Pieces on the board", "Tahtadaki taşlar"],
  materialTally: ["Lead in material", "Taş üstünlüğü"],
  checksTally: ["Checks given", "Çekilen şahlar"],
  stonesTally: ["Stones in the store", "Hazinedeki taşlar"],
  setScore: ["Points in each set", "Set puanları"],
  penalties: ["Penalty {0}", "Ceza {0}"],

  new: ["New", "Yeni"],
  undo: ["Undo", "Geri al"],
  hint: ["Hint", "İpucu"],
  flip: ["Flip", "Çevir"],
  offer: ["Draw", "Berabere"],
  resign: ["Resign", "Terk et"],
  moves: ["Moves", "Hamleler"],
  study: ["Study", "İncele"],
  rules: ["Rules", "Kurallar"],
  share: ["Copy, load", "Aktar"],
  firstStep: ["To the start", "Başa git"],
  backStep: ["One move back", "Bir hamle geri"],
  forwardStep: ["One move on", "Bir hamle ileri"],
  lastStep: ["To the last move", "Son hamleye git"],

  yourMove: ["Your move", "Sıra sende"],
  toMove: ["{0} to move", "Sıra: {0}"],
  thinking: ["zeka is thinking…", "zeka düşünüyor…"],
  reviewing: ["Move {0} of {1}", "Hamle {0} / {1}"],
  toLastMove: ["To the last move", "Son hamleye git"],
  backToGame: ["Back to the game", "Asıl oyuna dön"],
  check: ["Check!", "Şah!"],
  place: ["Place a piece.", "Bir taş koy."],
  remove: ["Choose a piece to remove.", "Kaldırılacak taşı seç."],
  choose: ["Choose which row to capture.", "Hangi sırayı alacağını seç."],
  promote: ["Choose what the pawn becomes.", "Piyonun neye terfi edeceğini seç."],
  mustGoOn: ["The capture goes on.", "Almaya devam et."],
  mayGoOn: ["Go on, or touch the piece again to stop.", "Devam et ya da durmak için taşa yeniden dokun."],
  endMove: ["Stop here", "Burada dur"],
  moveAgain: ["The same side moves again.", "Aynı oyuncu bir daha oynar."],
  pass: ["Pass", "Pas"],
  passed: ["The other side passed.", "Rakip pas geçti."],
  mustPass: ["There is no move, so you must pass.", "Hamlen yok; pas geçmelisin."],
  hintIs: ["zeka would play {0}.", "zeka'nın önerisi: {0}"],
  reallyResign: ["Do you really want to resign?", "Oyunu terk etmek istiyor musun?"],
  resigns: ["Does {0} resign?", "{0} oyunu terk ediyor mu?"],
  confirm: ["Yes", "Evet"],
  cancel: ["Cancel", "Vazgeç"],
  offers: ["{0} offers a draw.", "{0} beraberlik öneriyor."],
  accept: ["Accept", "Kabul et"],
  decline: ["Decline", "Reddet"],
  declined: ["The offer is declined: zeka plays on.", "Öneri reddedildi; zeka oynamak istiyor."],
  youWin: ["You win!", "Kazandın!"],
  wins: ["{0} wins", "{0} kazandı"],
  draw: ["Draw", "Berabere"],
  playAgain: ["Play again", "Yeniden oyna"],
  nextSet: ["Next set", "Sonraki set"],
  matchOver: ["The match ends {0}.", "Maç {0} bitti."],

  newGame: ["New game", "Yeni oyun"],
  newMatch: ["New match", "Yeni maç"],
  opponent: ["Opponent", "Rakip"],
  friend: ["A friend", "Arkadaşım"],
  level: ["Level", "Düzey"],
  yourSide: ["Your side", "Senin tarafın"],
  byLot: ["By lot", "Kura"],
  clock: ["Clock", "Saat"],
  noClock: ["No clock", "Saatsiz"],
  minutes: ["{0} min", "{0} dk"],
  minutesAndSeconds: ["{0} min + {1} s a move", "{0} dk + hamle başına {1} sn"],
  schoolRules: ["School rules", "Okul kuralları"],
  schoolRulesNote: [
    "A touched piece must be moved. An illegal move costs a penalty point and gives the opponent two minutes.",
    "Dokunulan taş oynanır. Kural dışı hamle bir ceza puanı getirir ve rakibe iki dakika kazandırır.",
  ],
  touchMove: ["Touch-move", "Dokunulan taş kuralı"],
  touchMoveNote: ["A touched piece must be moved if it can.", "Dokunulan taşın hamlesi varsa o taş oynanır."],
  fromHere: ["Start from the position on the board", "Tahtadaki konumdan başla"],
  start: ["Start", "Başla"],

  noMoves: ["No moves yet", "Henüz hamle yok"],
  typeMove: ["Type a move", "Hamle yaz"],
  notation: ["Notation", "Notasyon"],
  evaluation: ["Evaluation", "Değerlendirme"],
  searching: ["Searching…", "Aranıyor…"],
  nothingToStudy: ["Step back to study the game", "İncelemek için geri git"],
  bestLines: ["Best lines, depth {0}", "En iyi devam yolları, derinlik {0}"],
  solvedByMargin: ["The final lead with perfect play", "Kusursuz oyunda son fark"],
  solved: ["With perfect play (distances in plies)", "Kusursuz oyunla (uzaklık yarım hamledir)"],
  win: ["Win", "Kazanç"],
  loss: ["Loss", "Kayıp"],
  winIn: ["Win in {0}", "Kazanç: {0}"],
  lossIn: ["Loss in {0}", "Kayıp: {0}"],
  link: ["Link", "Bağlantı"],
  game: ["Game", "Oyun"],
  copy: ["Copy", "Kopyala"],
  copied: ["Copied", "Kopyalandı"],
  loadTitle: ["Load a position or a game", "Konum ya da oyun yükle"],
  pasteHere: ["Paste a FEN, a PGN or a list of moves", "FEN, PGN ya da hamle listesi yapıştır"],
  openFile: ["Open a file", "Dosya aç"],
  load: ["Load", "Yükle"],
};

const LEVEL_NAMES = [
  ["Beginner", "Yeni başlayan"],
  ["Learner", "Öğrenci"],
  ["Improver", "Meraklı"],
  ["Club player", "Kulüp oyuncusu"],
  ["Strong", "Güçlü"],
  ["Expert", "Uzman"],
  ["Master", "Usta"],
  ["Full strength", "Tam güç"],
];

/** @type {Record<string, string[]>} */
const KINDS = {
  p: ["pawn", "piyon"],
  n: ["knight", "at"],
  b: ["bishop", "fil"],
  r: ["rook", "kale"],
  q: ["queen", "vezir"],
  k: ["king", "şah"],
  m: ["piece", "taş"],
  c: ["king", "dama"],
};

/** @typedef {keyof typeof WORDS} Key */

const wishes = [recall("language"), ...navigator.languages].map((wish) => String(wish).slice(0, 2).toLowerCase());
/** @type {Lang} */
let current = wishes.find((wish) => wish === "en" || wish === "tr") ?? "en";

export function language() {
  return current;
}

/** @param {Lang} chosen */
export function chooseLanguage(chosen) {
  current = chosen;
  keep("language", chosen);
}

/** @param {string[]} pair */
function pick([english, turkish]) {
  return current === "tr" ? turkish : english;
}

/**
 * @param {Key} key
 * @param {(string | number)[]} values for `{0}`, `{1}` and so on
 */
export function say(key, ...values) {
  return pick(WORDS[key]).replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** @param {number} level from 1 */
export function levelName(level) {
  return pick(LEVEL_NAMES[level - 1] ?? LEVEL_NAMES[0]);
}

/**
 * @param {Layout} layout
 * @param {Man} man
 */
export function manName(layout, [letter, kind]) {
  return `${say(layout.colours[letter === "w" ? 0 : 1])} ${pick(KINDS[kind])}`;
}
