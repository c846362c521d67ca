//! The pieces that a `variants.ini` can name. A piece's place in this order is its slot.

/// A piece's place among all that can be named. A FEN lists a hand from the last slot to the first.
pub type Slot = usize;
/// One bit for each slot.
pub type Slots = u64;

/// What a piece can do against a bare king, which decides whether the material suffices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    Mating,
    /// It needs any other piece on the board.
    Minor,
    /// It stays on squares of one colour.
    Bound,
}

pub struct Named {
    pub key: &'static str,
    pub betza: &'static str,
    pub force: Force,
}

const fn named(key: &'static str, betza: &'static str, force: Force) -> Named {
    Named { key, betza, force }
}

pub const NAMED: [Named; 34] = [
    named("pawn", "fmWfcFifmnD", Force::Minor),
    named("knight", "N", Force::Minor),
    named("bishop", "B", Force::Bound),
    named("rook", "R", Force::Mating),
    named("queen", "Q", Force::Mating),
    named("fers", "F", Force::Bound),
    named("alfil", "A", Force::Bound),
    named("fersAlfil", "FA", Force::Bound),
    named("silver", "FfW", Force::Mating),
    named("aiwok", "RNF", Force::Mating),
    named("bers", "RF", Force::Mating),
    named("archbishop", "BN", Force::Mating),
    named("chancellor", "RN", Force::Mating),
    named("amazon", "QN", Force::Mating),
    named("knibis", "mNcB", Force::Minor),
    named("biskni", "mBcN", Force::Minor),
    named("kniroo", "mNcR", Force::Mating),
    named("rookni", "mRcN", Force::Minor),
    named("shogiPawn", "fW", Force::Minor),
    named("lance", "fR", Force::Minor),
    named("shogiKnight", "fN", Force::Minor),
    named("gold", "WfF", Force::Mating),
    named("dragonHorse", "BW", Force::Mating),
    named("clobber", "cW", Force::Minor),
    named("breakthrough", "fmWfF", Force::Minor),
    named("immobile", "", Force::Minor),
    named("cannon", "mRcpR", Force::Minor),
    named("soldier", "fsW", Force::Minor),
    named("horse", "nN", Force::Minor),
    named("elephant", "nA", Force::Bound),
    named("banner", "RcpRnN", Force::Mating),
    named("wazir", "W", Force::Minor),
    named("commoner", "K", Force::Mating),
    named("centaur", "KN", Force::Mating),
];

const CUSTOM_PIECES: usize = 25;
pub const PAWN: Slot = 0;
pub const KNIGHT: Slot = 1;
pub const BISHOP: Slot = 2;
pub const ROOK: Slot = 3;
pub const QUEEN: Slot = 4;
pub const SILVER: Slot = 8;
pub const COMMONER: Slot = 32;
/// The one piece that can be in check.
pub const KING: Slot = NAMED.len() + CUSTOM_PIECES;
/// `*`: all of a side's pieces together.
pub const ANY: Slot = KING + 1;

pub fn is_custom(slot: Slot) -> bool {
    (NAMED.len()..KING).contains(&slot)
}

/// The key that gives a slot its letter.
pub fn key_of(slot: Slot) -> String {
    match NAMED.get(slot) {
        Some(named) => named.key.to_owned(),
        None if slot == KING => "king".to_owned(),
        None => format!("customPiece{}", slot - NAMED.len() + 1),
    }
}
