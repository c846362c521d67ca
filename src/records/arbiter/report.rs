//! What the arbiter finds in one game, and the words for it.

use std::fmt;

use crate::catalogue::GameInfo;
use crate::game::messages::{Lang, Say, Text};
use crate::game::{FenError, Side};
use crate::records::board_moves::Objection;
use crate::records::named_game::UnknownTag;
use crate::records::notation::Notation;
use crate::records::read::{Flaw, FlawKind, GameResult};
use crate::records::resolve::BadMove;
use crate::records::rulings::{Penalty, Reason, Ruling};
use crate::records::suggest::with_suggestions;
use crate::support::text::quoted;

/// A move's place in its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MovePlace {
    /// From 1.
    pub ply: usize,
    pub number: u32,
    pub side: Side,
}

impl MovePlace {
    pub(super) const FIRST: MovePlace = MovePlace { ply: 1, number: 1, side: Side::White };
}

/// `12.` or `12...`
impl fmt::Display for MovePlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.side.pick(".", "..."))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Move(BadMove),
    BoardMove(Objection),
    Flaw(FlawKind),
    /// With what is wrong with it.
    BadFen(FenError),
    UnknownGame(UnknownTag),
    /// The stated result, and the one that the rules give.
    WrongResult(GameResult, Ruling),
    /// The stated count of discs, and the board's.
    WrongCount(String, String),
    /// The tag's, and the one after the moves.
    TwoResults(GameResult, GameResult),
}

impl Problem {
    /// Whether the game could not be read to its end.
    pub fn stops_reading(&self) -> bool {
        !matches!(self, Problem::WrongResult(..) | Problem::WrongCount(..) | Problem::TwoResults(..))
    }
}

/// The first thing that is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub problem: Problem,
    pub line: u64,
    /// The first move that cannot be read; for a wrong result, the last move.
    pub at: MovePlace,
    /// The move or result as it was written, if the fault lies in one.
    pub text: String,
    /// The legal moves that were probably meant, the likeliest first.
    pub meant: Vec<String>,
    /// What the school rules impose.
    pub penalty: Option<Penalty>,
}

impl Fault {
    pub(super) fn new(problem: Problem, line: u64, at: MovePlace, text: &str) -> Fault {
        Fault { problem, line, at, text: text.chars().take(100).collect(), meant: Vec::new(), penalty: None }
    }

    /// For a flaw that kept the move `at` from being read.
    pub(super) fn of_flaw(flaw: &Flaw, at: MovePlace) -> Fault {
        Fault::new(Problem::Flaw(flaw.kind.clone()), flaw.line, at, "")
    }
}

/// Something odd that leaves the main line legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub kind: WarningKind,
    pub line: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WarningKind {
    /// K is the only piece letter, and the game is legal with it as a king and as a rook.
    LegalInBothNotations,
    /// The notation that the tag names.
    TagOverruled(Notation),
    FenRepaired(String),
    /// The number written, and the move that was due.
    Misnumbered(u32, MovePlace),
    NoCapture(MovePlace, String),
    ChainDeduced(MovePlace, String),
    InVariation(MovePlace, String, Problem),
    PlayedOn(Event),
    UnreadableResult(String),
}

/// The first time that a drawing rule applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub reason: Reason,
    /// The move that brings it about, unless the game starts so.
    pub by: Option<(MovePlace, String)>,
    /// False for a claim that needed another move than the one played.
    pub is_played: bool,
}

/// How the last legal position stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FinalState {
    /// If the game is over there. Its winner is a colour.
    pub on_board: Option<Ruling>,
    /// A draw that may be claimed there without another move.
    pub claim: Option<Reason>,
    /// A draw that needed no claim, after which the moves go on.
    pub ended_early: Option<Event>,
    pub events: Vec<Event>,
}

impl FinalState {
    /// The result by the rules. Moves after a draw that needed no claim change nothing (FIDE 5.2.2 and 9.6).
    pub fn ruling(&self) -> Option<Ruling> {
        self.ended_early.as_ref().map(|event| Ruling::draw(event.reason)).or(self.on_board)
    }

    /// The `ending` of `check --json`.
    pub fn ending(&self) -> Option<&'static str> {
        // The list of endings is the same under both rules, so a perpetual check is an event alone.
        match self.on_board.map(|ruling| ruling.reason) {
            None | Some(Reason::PerpetualCheck(_)) => self.claim.map(Reason::code),
            Some(reason) => Some(reason.code()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct CheckReport {
    /// The place in the file, from 1.
    pub number: u64,
    pub line: u64,
    pub game: &'static GameInfo,
    pub notation: Notation,
    /// How many moves of the main line are legal.
    pub plies: usize,
    /// The last legal position, unless not even the first is.
    pub fen: Option<String>,
    pub standing: FinalState,
    /// The result that the record states.
    pub result: GameResult,
    pub fault: Option<Fault>,
    pub warnings: Vec<Warning>,
}

impl CheckReport {
    pub(super) fn new(number: u64, line: u64, game: &'static GameInfo) -> CheckReport {
        CheckReport {
            number,
            line,
            game,
            notation: Notation::default(),
            plies: 0,
            fen: None,
            standing: FinalState::default(),
            result: GameResult::Unfinished,
            fault: None,
            warnings: Vec::new(),
        }
    }

    pub(super) fn warn(&mut self, kind: WarningKind, line: u64) {
        self.warnings.push(Warning { kind, line });
    }

    /// The fault, if it kept the game from being read to its end.
    pub fn refusal(&self) -> Option<&Fault> {
        self.fault.as_ref().filter(|fault| fault.problem.stops_reading())
    }
}

impl Say for Problem {
    fn say(&self, lang: Lang) -> String {
        match self {
            Problem::Move(why) => why.say(lang),
            Problem::BoardMove(why) => why.reason(lang),
            Problem::Flaw(kind) => kind.say(lang),
            Problem::BadFen(reason) => lang.phrase(Text::BadFen, &[reason]),
            Problem::UnknownGame(tag) => lang.fill(Text::UnknownVariant, &[&quoted(&tag.value), &tag.name]),
            Problem::WrongResult(stated, ruling) => lang.fill(Text::WrongResult, &[&stated.text(), &ruling.say(lang)]),
            Problem::WrongCount(stated, counted) => lang.fill(Text::WrongCount, &[stated, counted]),
            Problem::TwoResults(tag, last) => lang.fill(Text::TwoResults, &[&tag.text(), &last.text()]),
        }
    }
}

impl Say for Fault {
    fn say(&self, lang: Lang) -> String {
        with_suggestions(self.problem.say(lang), &self.meant, lang)
    }
}

impl Event {
    fn place(&self, lang: Lang) -> String {
        match &self.by {
            Some((at, mv)) => lang.fill(Text::WithMove, &[at, mv]),
            None => Text::FromTheStart.say(lang),
        }
    }
}

impl Say for Event {
    fn say(&self, lang: Lang) -> String {
        let text = match self.reason {
            Reason::Threefold | Reason::FiftyMoves if self.is_played => Text::FirstClaim,
            Reason::Threefold | Reason::FiftyMoves => Text::FirstClaimUnplayed,
            _ => Text::Arose,
        };
        lang.phrase(text, &[&self.reason, &self.place(lang)])
    }
}

impl Say for Warning {
    fn say(&self, lang: Lang) -> String {
        match &self.kind {
            WarningKind::LegalInBothNotations => Text::LegalInBothNotations.say(lang),
            WarningKind::TagOverruled(named) => lang.phrase(Text::TagOverruled, &[named, &named.other()]),
            WarningKind::FenRepaired(repair) => lang.fill(Text::FenRepaired, &[repair]),
            WarningKind::Misnumbered(written, due) => lang.fill(Text::Misnumbered, &[written, due]),
            WarningKind::NoCapture(at, mv) => lang.fill(Text::NoCapture, &[at, &quoted(mv)]),
            WarningKind::ChainDeduced(at, mv) => lang.fill(Text::ChainDeduced, &[at, &quoted(mv)]),
            WarningKind::InVariation(at, mv, problem) => {
                lang.fill(Text::InVariation, &[at, &quoted(mv), &problem.say(lang)])
            }
            WarningKind::PlayedOn(event) => lang.phrase(Text::PlayedOn, &[&event.place(lang), &event.reason]),
            WarningKind::UnreadableResult(text) => lang.fill(Text::UnreadableResult, &[&quoted(text)]),
        }
    }
}
