//! The list of games. Everything above this folder meets a game only as a [`Driver`].

mod board_games;
mod chess;
mod driver;
mod erased;
mod fairy;
mod lookup;
mod perfect;
pub mod real_rules;
pub mod view;

use once_cell::sync::Lazy;

pub use driver::{Driver, Spelling, Successor};
pub use fairy::add_variants;
pub use lookup::{UnknownGame, find};

use crate::boards::kit::look::{Colour, Look};
use crate::chess::variants::Suicide;
use crate::chess::{Chess, Variant as _, chess960_fen};
use crate::fairy::Variant;
use crate::game::messages::Lang;
use crate::game::{CastlingStyle, Game, Side};

/// The group that a game belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Chess, Chess960 and the variants.
    Chess,
    Board,
}

/// Processor time and memory, as `docs/solving.md` measures them.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub seconds: u32,
    pub megabytes: u32,
}

impl Effort {
    const fn new(seconds: u32, megabytes: u32) -> Effort {
        Effort { seconds, megabytes }
    }
}

/// A game's names, and the way to start one.
#[derive(Clone, Copy, Debug)]
pub struct GameInfo {
    pub id: &'static str,
    /// The id without the `960` of a Chess960 form.
    pub rules_id: &'static str,
    pub name: &'static str,
    pub name_tr: &'static str,
    /// Other names that clients use.
    pub aliases: &'static [&'static str],
    pub family: Family,
    pub castling_style: CastlingStyle,
    /// What it takes to solve the game from its start.
    pub solving: Option<Effort>,
    /// Its rules, if they are data.
    pub fairy: Option<&'static Variant>,
    /// The user's file that defines them.
    pub file: Option<&'static str>,
    look: &'static Look,
    /// Whether the rules are FIDE's, from the usual start or from Chess960's.
    has_fide_rules: bool,
    new_driver: fn(&GameInfo) -> Box<dyn Driver>,
}

impl GameInfo {
    pub fn name_in(&self, lang: Lang) -> &'static str {
        if lang == Lang::Turkish { self.name_tr } else { self.name }
    }

    pub fn look(&self) -> &'static Look {
        self.look
    }

    /// Chess or Chess960, and no variant.
    pub fn has_fide_rules(&self) -> bool {
        self.has_fide_rules
    }

    /// Chess, or a variant with its board and its six pieces, which have Turkish letters too.
    pub fn has_chess_pieces(&self) -> bool {
        self.family == Family::Chess && self.fairy.is_none()
    }

    /// Chess960, or that form of a variant.
    pub fn is_chess960(&self) -> bool {
        self.id != self.rules_id
    }

    /// Chess itself: neither Chess960 nor a variant.
    pub fn is_standard_chess(&self) -> bool {
        self.has_fide_rules && !self.is_chess960()
    }

    /// Whether the black pieces move first, as in Othello.
    pub fn black_begins(&self) -> bool {
        self.look.colours[0] == Colour::Black
    }

    /// Turns a side, of which White moves first, into the colour that people and records call it by; and back.
    pub fn colour(&self, side: Side) -> Side {
        if self.black_begins() { !side } else { side }
    }

    /// The game of which this is another size, or else itself.
    pub fn full_size(&self) -> &GameInfo {
        all().find(|game| std::ptr::eq(game.look, self.look)).unwrap_or(self)
    }

    /// A start that is drawn by lot, if it is a Chess960 form. `array` is below 960, and numbers the one of chess.
    pub fn drawn_start(&self, array: u32, rng: &mut fastrand::Rng) -> Option<String> {
        let of_chess = chess960_fen(array, array);
        match self.fairy {
            _ if !self.is_chess960() => None,
            Some(variant) => Some(variant.start().shuffled(rng)),
            None if self.has_fide_rules => Some(of_chess),
            None => {
                let mut board = self.driver();
                board.set_castling_style(CastlingStyle::KingSteps);
                let black = &of_chess[..8];
                Some(board.fen().replace("rnbqkbnr", black).replace("RNBQKBNR", &black.to_uppercase()))
            }
        }
    }

    /// The last field of a chess FEN. Other games do not number their moves.
    pub fn move_number(&self, fen: &str) -> u32 {
        // Three-check may put its counts, such as `+1+0`, after the number.
        let field = fen.rsplit(' ').find(|field| !field.contains('+')).filter(|_| self.family == Family::Chess);
        field.and_then(|field| field.parse().ok()).unwrap_or(1).max(1)
    }

    /// The name of the solver's files. Those of a user's variant must not outlive a change of its rules.
    fn stored_id(&self) -> &'static str {
        match self.fairy.filter(|_| self.file.is_some()) {
            Some(variant) => format!("{}-{:08x}", self.id, variant.checksum()).leak(),
            None => self.id,
        }
    }

    fn chess960_form(&self) -> GameInfo {
        GameInfo {
            id: format!("{}960", self.id).leak(),
            name: format!("{} 960", self.name).leak(),
            name_tr: format!("{} 960", self.name_tr).leak(),
            aliases: if self.id == "capablanca" { &[CAPARANDOM] } else { &[] },
            castling_style: CastlingStyle::KingTakesRook,
            ..*self
        }
    }

    /// A new game at its start position.
    pub fn driver(&self) -> Box<dyn Driver> {
        (self.new_driver)(self)
    }
}

/// Cute Chess knows `capablanca960` by this name alone, and not by way of `UCI_Chess960`.
pub const CAPARANDOM: &str = "caparandom";

impl PartialEq for GameInfo {
    fn eq(&self, other: &GameInfo) -> bool {
        // A file that is read again may give a name other rules.
        self.id == other.id && std::ptr::eq(self.look, other.look)
    }
}

/// Constants behind one call: every game would be compiled for the unit tests if these were statics, and for each
/// caller if this were inlined.
#[inline(never)]
fn entries() -> [&'static [GameInfo]; 2] {
    [chess::ENTRIES, board_games::ENTRIES]
}

/// The games that zeka comes with.
fn fixed() -> &'static [GameInfo] {
    static FIXED: Lazy<Vec<GameInfo>> = Lazy::new(|| {
        let [chess, boards] = entries();
        let with_form = |&game: &GameInfo| {
            // Other programs never castle in suicide, and so neither does zeka.
            let has_form = !game.has_fide_rules && !game.look.switches.is_empty() && game.id != Suicide::ID;
            [game].into_iter().chain(has_form.then(|| game.chess960_form()))
        };
        chess.iter().flat_map(with_form).chain(fairy::built_in()).chain(boards.iter().copied()).collect()
    });
    &FIXED
}

/// Every game: chess and its variants, the board games, and then the variants of users' files.
pub fn all() -> impl Iterator<Item = &'static GameInfo> {
    fixed().iter().chain(fairy::of_users())
}

/// Standard chess.
pub fn chess() -> &'static GameInfo {
    &entries()[0][0]
}

pub fn chess960() -> &'static GameInfo {
    &entries()[0][1]
}

/// Whether `fen` has a right to castle that only Chess960 has.
pub fn needs_chess960(fen: &str) -> bool {
    Chess::from_fen(fen).is_ok_and(|position| position.board().has_chess960_castling())
}
