//! A variant's rules in words, made from its definition, and what is said of a move.

use std::fmt::Display;

use super::definition::pieces::{self, ANY, KING, Slots};
use super::definition::{Definition, Fate, PieceDefinition};
use super::endings::{CHECKS, COUNTING, EXTINCTION, GOAL};
use super::moves::{Deed, Move};
use super::position::Fairy;
use super::squares::name;
use crate::boards::kit::words::{Explained, Message, Rule, Rulebook, Words};
use crate::game::messages::{Lang, Say, Text};
use crate::game::{Ending, Game};

/// The pieces of the built-in variants: the key, the name, and how each goes.
const PIECES: &[(&str, Text, Words)] = &[
    ("knight", Text::Knight, ["leaps in an L", "L çizerek sıçrar"]),
    ("bishop", Text::Bishop, ["goes diagonally", "çapraz gider"]),
    ("rook", Text::Rook, ["goes straight", "düz gider"]),
    ("queen", Text::Queen, ["goes straight or diagonally", "düz ya da çapraz gider"]),
    ("pawn", Text::Pawn, ["steps forward, and captures diagonally", "ileri gider, çapraz alır"]),
    ("fers", Text::Fers, ["steps one square diagonally", "çapraz bir kare gider"]),
    ("alfil", Text::Alfil, ["leaps two squares diagonally", "çapraz iki kare sıçrar"]),
    ("wazir", Text::Wazir, ["steps one square straight", "düz bir kare gider"]),
    ("silver", Text::Khon, ["steps one square diagonally or forward", "çapraz ya da ileri bir kare gider"]),
    ("archbishop", Text::Archbishop, ["goes as a bishop or a knight", "fil ya da at gibi gider"]),
    ("chancellor", Text::Chancellor, ["goes as a rook or a knight", "kale ya da at gibi gider"]),
    ("amazon", Text::Amazon, ["goes as a queen or a knight", "vezir ya da at gibi gider"]),
    ("commoner", Text::Commoner, ["steps one square, and can be taken", "bir kare gider ve alınabilir"]),
];

/// Other ways of moving that have words, by their Betza notation.
const GAITS: [(&str, Words); 3] = [
    ("K", ["steps one square", "bir kare gider"]),
    ("N", ["leaps in an L", "L çizerek sıçrar"]),
    ("fmFfceWifmnA", ["steps diagonally forward, and captures straight ahead", "çapraz ilerler, düz ileriyi alır"]),
];

const PIECE: Words = ["{0}: the {1} {2}.", "{0}: {1} {2}."];
const BETZA: Words = ["goes by {0} in Betza notation", "Betza gösterimiyle {0} gider"];
const PROMOTION: Words =
    ["In the promotion zone a pawn becomes one of {0}.", "Piyon terfi bölgesinde şunlardan biri olur: {0}."];
const EXTINCT: Words = [
    "A side {0} once it has no more than {1} of any of: {2}.",
    "Şunlardan birinden en çok {1} tane kalan taraf {0}: {2}.",
];
const BARE: Words = ["A side {0} once it is down to {1} of its pieces.", "Taş sayısı {1} olan taraf {0}."];
const MATED: Words = ["A side that is checkmated {0}.", "Mat olan taraf {0}."];
const STALEMATED: Words = ["A side that has no move {0}.", "Hamlesi kalmayan taraf {0}."];
const NO_PROGRESS: Words = ["{0} moves without progress are a draw.", "İlerleme olmadan {0} hamle beraberliktir."];
const REPETITION: Words = ["A position that stands {0} times is a draw.", "{0} kez oluşan konum beraberliktir."];

const GOES: Words = ["The {0} on {1} goes to {2}.", "{1} karesindeki {0} {2} karesine gider."];
const TAKES: Words = ["The {0} on {1} takes the piece on {2}.", "{1} karesindeki {0} {2} karesindeki taşı alır."];
const DROPS: Words = ["The {0} from the hand is dropped on {2}.", "Eldeki {0} {2} karesine konur."];
const CASTLES: Words = ["The king castles.", "Şah rok yapar."];
const PROMOTES: Words = ["It is promoted to the {0}.", "Terfi eder ve {0} olur."];
const GIVES_CHECK: Words = ["It gives check.", "Şah çeker."];

pub fn name_of(piece: &PieceDefinition) -> Words {
    let key = pieces::key_of(piece.slot);
    let name = match PIECES.iter().find(|known| known.0 == key) {
        Some(known) => known.1,
        None if piece.slot == KING => Text::King,
        None if piece.letter == 'p' => Text::Pawn,
        None => Text::OtherPiece,
    };
    [Lang::English, Lang::Turkish].map(|lang| lang.text(name))
}

/// `words` with values that have both languages.
fn filled(words: Words, values: &[[String; 2]]) -> [String; 2] {
    [Lang::English, Lang::Turkish].map(|lang| {
        let values: Vec<&dyn Display> = values.iter().map(|value| &value[lang as usize] as &dyn Display).collect();
        Message::new(words, &values).say(lang)
    })
}

fn plain(value: impl Display) -> [String; 2] {
    [(); 2].map(|()| value.to_string())
}

fn both(words: Words) -> [String; 2] {
    words.map(str::to_owned)
}

fn rule(words: Words, values: &[[String; 2]]) -> Rule {
    let [english, turkish] = filled(words, values);
    Rule::new(english.leak(), turkish.leak())
}

fn fate(fate: Fate) -> [String; 2] {
    both(match fate {
        Fate::Win => ["wins", "kazanır"],
        Fate::Draw => ["draws", "berabere kalır"],
        Fate::Loss => ["loses", "kaybeder"],
    })
}

fn piece_rule(piece: &PieceDefinition) -> Rule {
    let key = pieces::key_of(piece.slot);
    let by_key = PIECES.iter().find(|known| known.0 == key).map(|known| known.2);
    let known = by_key.or(GAITS.iter().find(|gait| gait.0 == piece.betza).map(|gait| gait.1));
    let gait = known.map_or_else(|| filled(BETZA, &[plain(&piece.betza)]), both);
    rule(PIECE, &[plain(piece.letter.to_ascii_uppercase()), both(name_of(piece)), gait])
}

pub fn rulebook(d: &Definition, summary: Words) -> Rulebook {
    let letters = |slots: Slots| {
        let pieces = d.pieces.iter().rev().filter(|piece| slots & 1 << piece.slot != 0);
        plain(pieces.map(|piece| piece.letter.to_ascii_uppercase().to_string()).collect::<Vec<_>>().join(", "))
    };
    let (promotions, extinction) = (d.sides[0].promotions | d.sides[1].promotions, &d.extinction);
    let extinct = |end: Fate| {
        let words = if extinction.pieces == 1 << ANY { BARE } else { EXTINCT };
        rule(words, &[fate(end), plain(extinction.count), letters(extinction.pieces)]).ends(&[EXTINCTION])
    };
    let when = |applies: bool, english, turkish| applies.then(|| Rule::new(english, turkish));
    let others = [
        (promotions != 0).then(|| rule(PROMOTION, &[letters(promotions)])),
        when(!d.has_double_step, "Pawns have no double step.", "Piyonlar iki kare sürülemez."),
        when(!d.castling.is_allowed, "There is no castling.", "Rok yoktur."),
        when(
            d.drops.are_allowed,
            "Instead of moving, you may drop a piece from your hand.",
            "Hamle yerine elindeki bir taşı tahtaya koyabilirsin.",
        ),
        when(d.drops.takes_captures, "What you capture goes into your hand.", "Aldığın taş eline geçer."),
        when(
            d.drops.takes_captures && d.drops.keeps_promotions,
            "A promoted piece stays what it is.",
            "Terfi etmiş taş öyle kalır.",
        ),
        when(d.drops.pawns_on_first_rank, "A pawn may be dropped on the first rank.", "Piyon ilk yataya konabilir."),
        when(d.must_capture, "If you can capture, you must.", "Taş alabiliyorsan almak zorundasın."),
        when(
            d.captures_blast,
            "A capture blows up the pieces around it.",
            "Her taş alışı çevresindeki taşları patlatır.",
        ),
        when(!d.may_check, "No move may give check.", "Şah çekilemez."),
        d.has(KING).then(|| rule(MATED, &[fate(d.checkmate)]).ends(&[Ending::Checkmate])),
        Some(rule(STALEMATED, &[fate(d.stalemate)]).ends(&[Ending::Stalemate])),
        extinction.fate.map(extinct),
        when(d.counts_checks, "Giving the last of the checks that you need wins.", "Gereken son şahı çeken kazanır.")
            .map(|rule| rule.ends(&[CHECKS])),
        when(d.sides.iter().any(|side| side.flag_zone != 0), "Reaching the goal wins.", "Hedefe varan kazanır.")
            .map(|rule| rule.ends(&[GOAL])),
        when(
            d.counting.is_some(),
            "Without pawns, a mate must come within a count of moves.",
            "Piyon kalmayınca mat belli bir hamle sayısında yapılmalıdır.",
        )
        .map(|rule| rule.ends(&[COUNTING])),
        (d.moves_without_progress > 0)
            .then(|| rule(NO_PROGRESS, &[plain(d.moves_without_progress)]).ends(&[Ending::NoProgress])),
        (d.repetitions > 0).then(|| rule(REPETITION, &[plain(d.repetitions)]).ends(&[Ending::Repetition])),
        when(
            extinction.fate.is_none(),
            "Too few pieces to win are a draw.",
            "Kazanmaya yetmeyen taşlar beraberliktir.",
        )
        .map(|rule| rule.ends(&[Ending::InsufficientMaterial])),
    ];
    let rules: Vec<Rule> = d.pieces.iter().rev().map(piece_rule).chain(others.into_iter().flatten()).collect();
    Rulebook { summary, rules: rules.leak() }
}

impl Explained for Fairy {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let called = |kind: usize| name_of(&self.rules.definition.pieces[kind])[0];
        let (words, mover) = match (mv.deed, self.victim(mv)) {
            (Deed::Castle, _) => (CASTLES, mv.placed()),
            (Deed::Drop, _) => (DROPS, mv.placed()),
            (_, victim) => (if victim.is_some() { TAKES } else { GOES }, self.kind_on(mv.from)),
        };
        let mut told =
            vec![Message::new(words, &[&called(mover), &name(mv.from), &name(self.victim(mv).unwrap_or(mv.to))])];
        told.extend((mv.deed == Deed::Promotion).then(|| Message::new(PROMOTES, &[&called(mv.placed())])));
        let next = self.after(mv);
        told.extend((next.is_check && next.count_moves() > 0).then(|| Message::new(GIVES_CHECK, &[])));
        told
    }
}
