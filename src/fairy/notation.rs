//! Moves as text: coordinates for the protocols, and SAN for the records.

use super::moves::{Deed, Move};
use super::position::Fairy;
use super::squares::{self, file_letter, file_of, has, name, rank_of};
use crate::game::{CastlingStyle, Game, MoveError, Side};

const WINGS: [&str; 2] = ["O-O", "O-O-O"];

impl Fairy {
    pub(super) fn coordinates(&self, mv: Move) -> String {
        match (mv.deed, self.style) {
            (Deed::Castle, CastlingStyle::Letters) => WINGS[mv.wing()].to_owned(),
            _ => self.spellings(mv).swap_remove(0),
        }
    }

    /// In coordinates, the one for the style first. Only a castling can have two.
    pub(super) fn spellings(&self, mv: Move) -> Vec<String> {
        let plain = format!("{}{}", name(mv.from), name(mv.to));
        match mv.deed {
            Deed::Drop => vec![format!("{}@{}", self.rules.letter(Side::White, mv.placed()), name(mv.to))],
            Deed::Promotion => vec![format!("{plain}{}", self.rules.letter(Side::Black, mv.placed()))],
            Deed::Castle => {
                let (landing, _) = self.rules.castled(self.turn, mv.wing());
                let is_plain_move_too = landing == mv.from || has(self.targets(mv.placed(), mv.from, true).0, landing);
                let other_rook = self.castlers[self.turn].rooks[1 - mv.wing()];
                let by_steps = (!is_plain_move_too && landing != mv.to && Some(landing) != other_rook)
                    .then(|| name(mv.from) + &name(landing));
                let mut spellings = Vec::from_iter(by_steps);
                spellings.insert(if self.style == CastlingStyle::KingSteps { spellings.len() } else { 0 }, plain);
                spellings
            }
            _ => vec![plain],
        }
    }

    pub(super) fn san(&self, mv: Move) -> String {
        let text = match mv.deed {
            Deed::Drop => self.coordinates(mv),
            Deed::Castle => WINGS[mv.wing()].to_owned(),
            _ => self.step_san(mv),
        };
        match self.after(mv) {
            next if !next.is_check => text,
            next => text + if next.count_moves() == 0 { "#" } else { "+" },
        }
    }

    fn step_san(&self, mv: Move) -> String {
        let kind = self.kind_on(mv.from);
        let is_pawn = Some(kind) == self.rules.pawn;
        let is_capture = self.victim(mv).is_some();
        let legal = self.legal_moves();
        let is_rival = |other: &&Move| {
            let is_step = !matches!(other.deed, Deed::Drop | Deed::Castle);
            is_step && other.to == mv.to && other.from != mv.from && self.kind_on(other.from) == kind
        };
        let rivals: Vec<&Move> = legal.iter().filter(is_rival).collect();
        let origin = match () {
            () if is_pawn && is_capture => file_letter(file_of(mv.from)).to_string(),
            () if is_pawn || rivals.is_empty() => String::new(),
            () if rivals.iter().all(|rival| file_of(rival.from) != file_of(mv.from)) => {
                file_letter(file_of(mv.from)).to_string()
            }
            () if rivals.iter().all(|rival| rank_of(rival.from) != rank_of(mv.from)) => {
                (rank_of(mv.from) + 1).to_string()
            }
            () => name(mv.from),
        };
        let letter = |kind| self.rules.letter(Side::White, kind).to_string();
        let piece = if is_pawn { String::new() } else { letter(kind) };
        let promotion = if mv.deed == Deed::Promotion { format!("={}", letter(mv.placed())) } else { String::new() };
        format!("{piece}{origin}{}{}{promotion}", if is_capture { "x" } else { "" }, name(mv.to))
    }

    /// Coordinates or SAN. Coordinates in capitals come last, since `B2b4` is a bishop's move.
    pub(super) fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        let legal = self.legal_moves();
        let target =
            squares::split_last(text.to_ascii_lowercase().trim_end_matches(char::is_alphabetic)).map(|split| split.1);
        let spelled = |is_same: &dyn Fn(&str) -> bool| {
            let mut candidates = legal.iter().copied().filter(|mv| Some(mv.to) == target || mv.deed == Deed::Castle);
            candidates.find(|&mv| self.spellings(mv).iter().any(|spelling| is_same(spelling)))
        };
        if let Some(mv) = spelled(&|spelling| spelling == text) {
            return Ok(mv);
        }
        let san = text.trim_end_matches(['+', '#', '!', '?']);
        let mut fitting: Vec<Move> = legal.iter().copied().filter(|&mv| self.fits(san, mv) == Some(true)).collect();
        if fitting.is_empty() {
            fitting.extend(legal.iter().filter(|mv| mv.deed == Deed::Castle && self.is_local_castling(san, **mv)));
        }
        match fitting[..] {
            [mv] => Ok(mv),
            [a, b, ..] => Err(MoveError::new(text, format!("is ambiguous: {} or {}", self.san(a), self.san(b)))),
            [] => {
                spelled(&|spelling| spelling.eq_ignore_ascii_case(text)).ok_or_else(|| MoveError::not_legal(self, text))
            }
        }
    }

    /// Janus chess writes the king's move, `Kb1`. Modern chess names the piece beside the king on that wing, `O-Q-O`.
    fn is_local_castling(&self, san: &str, mv: Move) -> bool {
        let letter = |kind| self.rules.letter(Side::White, kind);
        let start = Fairy::start_of(self.rules).expect("a variant with a bad start is refused");
        let beside = squares::shifted(start.castlers[self.turn].king, ([1, -1][mv.wing()], 0));
        let beside = beside.filter(|&square| has(start.occupied(), square));
        san == format!("{}{}", letter(mv.placed()), name(self.rules.castled(self.turn, mv.wing()).0))
            || beside.is_some_and(|square| san == format!("O-{}-O", letter(start.kind_on(square))))
    }

    /// Whether SAN without its marks can mean `mv`. Without a letter it is the piece whose letter is `P`.
    fn fits(&self, san: &str, mv: Move) -> Option<bool> {
        if mv.deed == Deed::Castle {
            return Some(san.replace(['0', 'o'], "O") == WINGS[mv.wing()]);
        }
        let is_capital = |letter: char| letter.is_ascii_uppercase();
        let (piece, rest) = san.strip_prefix(is_capital).map_or(('P', san), |rest| (san.as_bytes()[0].into(), rest));
        let promotion = rest.chars().last().filter(|&letter| is_capital(letter));
        let (hint, to) =
            squares::split_last(rest.strip_suffix(is_capital).map_or(rest, |rest| rest.trim_end_matches('=')))?;
        let placed = self.rules.letter(Side::White, mv.placed());
        if to != mv.to || promotion != (mv.deed == Deed::Promotion).then_some(placed) {
            return Some(false);
        }
        if mv.deed == Deed::Drop {
            return Some(hint == "@" && piece == placed);
        }
        let kind = self.kind_on(mv.from);
        let is_pawn = Some(kind) == self.rules.pawn;
        let is_named = piece == self.rules.letter(Side::White, kind) || (is_pawn && !san.starts_with(is_capital));
        let (file, rank) = (file_letter(file_of(mv.from)).to_string(), (rank_of(mv.from) + 1).to_string());
        let is_from_there = match hint.strip_suffix(['x', '-']).unwrap_or(hint) {
            "" => !is_pawn || file_of(mv.from) == file_of(to),
            hint => hint == file || hint == rank || hint == name(mv.from),
        };
        Some(is_named && is_from_there)
    }
}
