//! A game's result, in all the ways that it is written.

use super::lexer::{after, ends_word, split_digits};
use super::{MoveDialect, is_dash, is_space};
use crate::game::Side;

/// Sides are named by their colours, whichever moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Side),
    Draw,
    /// A game that was not played out, with the side that gets the point, if one does.
    Forfeit(Option<Side>),
    /// Black's discs and White's.
    Discs(u8, u8),
    Unfinished,
}

const FORFEITS: [(&str, Option<Side>); 7] = [
    ("+/-", Some(Side::White)),
    ("+:-", Some(Side::White)),
    ("-/+", Some(Side::Black)),
    ("-:+", Some(Side::Black)),
    ("0-0", None),
    ("-/-", None),
    ("-:-", None),
];

impl GameResult {
    /// `None` is a draw.
    pub fn of_winner(winner: Option<Side>) -> GameResult {
        winner.map_or(GameResult::Draw, GameResult::Win)
    }

    /// Reads a result of chess in any of its spellings.
    pub fn parse(text: &str) -> Option<GameResult> {
        GameResult::parse_in(text, MoveDialect::Chess)
    }

    pub fn parse_in(text: &str, dialect: MoveDialect) -> Option<GameResult> {
        let text = text.trim();
        let (result, rest) = take(text, dialect).or_else(|| take_forfeit(text))?;
        rest.is_empty().then_some(result)
    }

    pub fn winner(self) -> Option<Side> {
        match self {
            GameResult::Win(side) => Some(side),
            GameResult::Forfeit(winner) => winner,
            GameResult::Discs(black, white) => {
                (black != white).then_some(if black > white { Side::Black } else { Side::White })
            }
            GameResult::Draw | GameResult::Unfinished => None,
        }
    }

    /// The same without the count of discs.
    #[must_use]
    pub fn plain(self) -> GameResult {
        if matches!(self, GameResult::Discs(..)) { GameResult::of_winner(self.winner()) } else { self }
    }

    /// As chess writes it.
    pub fn text(self) -> &'static str {
        match self.plain() {
            GameResult::Win(side) => side.pick("1-0", "0-1"),
            GameResult::Forfeit(Some(side)) => side.pick("+/-", "-/+"),
            GameResult::Forfeit(None) => "0-0",
            GameResult::Draw | GameResult::Discs(..) => "1/2-1/2",
            GameResult::Unfinished => "*",
        }
    }
}

/// The result of a played game that `text` begins with, and what follows it.
pub(super) fn take(text: &str, dialect: MoveDialect) -> Option<(GameResult, &str)> {
    if let Some(rest) = text.strip_prefix('*') {
        return Some((GameResult::Unfinished, rest));
    }
    take_points(text).or_else(|| take_own(text, dialect)).filter(|(_, rest)| rest.chars().next().is_none_or(ends_word))
}

/// A forfeit's mark. Elsewhere in the moves the same signs are castling or a glyph.
pub(super) fn take_forfeit(text: &str) -> Option<(GameResult, &str)> {
    let found = FORFEITS.iter().find_map(|&(mark, winner)| Some((GameResult::Forfeit(winner), after(text, mark)?)));
    found.filter(|(_, rest)| rest.chars().next().is_none_or(ends_word))
}

fn take_dash(text: &str) -> Option<&str> {
    Some(text.trim_start_matches(is_space).strip_prefix(|c| is_dash(c) || c == ':')?.trim_start_matches(is_space))
}

/// `1-0`, `½-½` and the like.
fn take_points(text: &str) -> Option<(GameResult, &str)> {
    let halves = |text| {
        let spellings = [("1/2", 1), ("½", 1), ("0.5", 1), ("0,5", 1), ("1", 2), ("0", 0)];
        spellings.into_iter().find_map(|(spelling, halves)| Some((halves, after(text, spelling)?)))
    };
    let (white, rest) = halves(text)?;
    let (black, rest) = match take_dash(rest) {
        Some(rest) => halves(rest)?,
        None if white == 1 => (1, rest),
        None => return None,
    };
    let winner = (white != black).then_some(if white > black { Side::White } else { Side::Black });
    let is_whole = white + black == 2 && !rest.starts_with(|c: char| c.is_ascii_digit());
    is_whole.then_some((GameResult::of_winner(winner), rest))
}

/// The two points of a game of draughts, or Othello's discs.
fn take_own(text: &str, dialect: MoveDialect) -> Option<(GameResult, &str)> {
    let (first, rest) = split_digits(text);
    let (second, rest) = split_digits(take_dash(rest)?);
    let result = match (dialect, first.parse().ok()?, second.parse().ok()?) {
        (MoveDialect::Pdn, 2, 0) => GameResult::Win(Side::White),
        (MoveDialect::Pdn, 0, 2) => GameResult::Win(Side::Black),
        (MoveDialect::Pdn, 1, 1) => GameResult::Draw,
        (MoveDialect::Pdn | MoveDialect::Transcript, 0, 0) => GameResult::Forfeit(None),
        (MoveDialect::Transcript, black @ ..=64, white @ ..=64) if (4..=64).contains(&(black + white)) => {
            GameResult::Discs(black, white)
        }
        _ => return None,
    };
    Some((result, rest))
}
