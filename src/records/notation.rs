//! Algebraic notation with English or Turkish piece letters, in all the ways that people write it.
//!
//! ```
//! use zeka::records::notation::Notation;
//!
//! assert_eq!(Notation::Turkish.respell("Rxe8+"), "Kxe8+");
//! assert_eq!(Notation::shown_by("Af3"), Some(Notation::Turkish));
//! assert_eq!(Notation::shown_by("Kd1"), None);
//! ```

use arrayvec::ArrayVec;

use crate::chess::san::San;
use crate::chess::{Bitboard, Move, Role, Square, Wing};
use crate::game::messages::{Lang, Say, Text};
use crate::records::position::AnyPosition;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// K Q R B N.
    #[default]
    English,
    /// Ş V K F A.
    Turkish,
}

/// What a move's text says, before a position gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrittenMove {
    San(San),
    /// Two squares and no piece letter.
    Squares {
        from: Square,
        to: Square,
        promotion: Option<Role>,
    },
    /// The turn is passed.
    Null,
}

/// More characters than any move has.
const LONGEST_MOVE: usize = 12;

impl Notation {
    pub fn of_lang(lang: Lang) -> Notation {
        if lang == Lang::Turkish { Notation::Turkish } else { Notation::English }
    }

    #[must_use]
    pub fn other(self) -> Notation {
        if self == Notation::English { Notation::Turkish } else { Notation::English }
    }

    pub fn code(self) -> &'static str {
        match self {
            Notation::English => "en",
            Notation::Turkish => "tr",
        }
    }

    /// The only notation in which `text` is a move, if there is just one.
    pub fn shown_by(text: &str) -> Option<Notation> {
        match (Notation::English.parse(text), Notation::Turkish.parse(text)) {
            (Some(_), None) => Some(Notation::English),
            (None, Some(_)) => Some(Notation::Turkish),
            _ => None,
        }
    }

    /// The only notation in which `text` would be a piece's move if it began with a capital. A pawn's move is none.
    pub fn hinted_by(text: &str) -> Option<Notation> {
        let is_pawns = match Notation::English.parse(text) {
            Some(WrittenMove::San(San::Step { origin, to, .. })) => origin.lowest().file().abs_diff(to.file()) <= 1,
            written => written.is_some(),
        };
        if is_pawns { None } else { Notation::shown_by(&with_capital(text)?) }
    }

    /// A legal move in this notation.
    pub fn write(self, position: &dyn AnyPosition, mv: Move) -> String {
        self.respell(&position.notation(mv))
    }

    /// English SAN in this notation.
    pub fn respell(self, san: &str) -> String {
        let turkish = |letter| match letter {
            'K' => 'Ş',
            'Q' => 'V',
            'R' => 'K',
            'B' => 'F',
            'N' => 'A',
            'O' => '0',
            other => other,
        };
        if self == Notation::Turkish { san.chars().map(turkish).collect() } else { san.to_owned() }
    }

    fn role(self, letter: char) -> Option<Role> {
        use Notation::{English, Turkish};
        Some(match (self, letter) {
            // Þ is what Ş turns into when Windows-1254 is taken for Latin-1.
            (English, 'K') | (Turkish, 'Ş' | 'S' | 'Ș' | 'Þ') | (_, '♔' | '♚') => Role::King,
            (English, 'Q') | (Turkish, 'V') | (_, '♕' | '♛') => Role::Queen,
            (English, 'R') | (Turkish, 'K') | (_, '♖' | '♜') => Role::Rook,
            (English, 'B') | (Turkish, 'F') | (_, '♗' | '♝') => Role::Bishop,
            (English, 'N') | (Turkish, 'A') | (_, '♘' | '♞') => Role::Knight,
            (_, 'P' | '♙' | '♟') => Role::Pawn,
            _ => return None,
        })
    }

    /// After a square no letter is a file, so it may be small. UCI's small letters are the same in every language.
    fn promotion(self, letter: char) -> Option<Role> {
        let capital = letter.to_ascii_uppercase();
        match self.role(capital) {
            None if letter != capital => Notation::English.role(capital),
            role => role,
        }
    }

    /// Reads a move. The capture and check marks decide nothing.
    pub fn parse(self, text: &str) -> Option<WrittenMove> {
        let mut chars = ArrayVec::<char, LONGEST_MOVE>::new();
        // A cedilla may come apart from its S, and a figurine may have a mark that chooses its font.
        for c in text.trim_end_matches(['+', '#', '†', '‡']).chars() {
            if !matches!(c, '\u{327}' | '\u{326}' | '\u{fe0e}' | '\u{fe0f}') {
                chars.try_push(c).ok()?;
            }
        }
        match chars[..] {
            ['-', '-'] | ['Z', '0'] | ['0', '0', '0', '0'] => Some(WrittenMove::Null),
            ['O' | 'o' | '0', ..] => castling(&chars).map(|wing| WrittenMove::San(San::Castle(wing))),
            _ => self.step(&chars),
        }
    }

    fn step(self, chars: &[char]) -> Option<WrittenMove> {
        let letter = self.role(*chars.first()?);
        let (rest, promotion) = match &chars[usize::from(letter.is_some())..] {
            rest @ [.., '1'..='8'] => (rest, None),
            [rest @ .., '(', made, ')'] | [rest @ .., '=' | '/', made] | [rest @ .., made] => {
                (rest, Some(self.promotion(*made)?))
            }
            [] => return None,
        };
        let (hint, &[file, rank]) = rest.split_last_chunk()?;
        let role = letter.unwrap_or(Role::Pawn);
        let to = square(file, rank)?;
        let hint = match hint {
            [hint @ .., 'x' | 'X' | '×' | ':' | '-'] if letter.is_some() || !hint.is_empty() => hint,
            _ => hint,
        };
        let origin = match *hint {
            ['@'] if promotion.is_none() => return Some(WrittenMove::San(San::Drop { role, to })),
            [] if role == Role::Pawn => Bitboard::file(to.file()),
            [] => Bitboard::ALL,
            [file @ 'a'..='h'] => Bitboard::file(file as u8 - b'a'),
            [rank @ '1'..='8'] if role != Role::Pawn => Bitboard::rank(rank as u8 - b'1'),
            [file, rank] if letter.is_none() => {
                return Some(WrittenMove::Squares { from: square(file, rank)?, to, promotion });
            }
            [file, rank] => square(file, rank)?.bit(),
            _ => return None,
        };
        Some(WrittenMove::San(San::Step { role, origin, to, promotion }))
    }
}

impl Say for Notation {
    fn say(&self, lang: Lang) -> String {
        match self {
            Notation::English => Text::English.say(lang),
            Notation::Turkish => Text::Turkish.say(lang),
        }
    }
}

/// `text` with a capital, if it begins with a small letter.
pub fn with_capital(text: &str) -> Option<String> {
    let first = text.chars().next().filter(|first| first.is_lowercase())?;
    Some(first.to_uppercase().chain(text.chars().skip(1)).collect())
}

fn square(file: char, rank: char) -> Option<Square> {
    Square::parse(&[u8::try_from(file).ok()?, u8::try_from(rank).ok()?])
}

fn castling(chars: &[char]) -> Option<Wing> {
    let is_o_or_zero = |c: &char| matches!(c, 'O' | 'o' | '0');
    match chars {
        [_, b] | [_, '-', b] if is_o_or_zero(b) => Some(Wing::King),
        [_, b, c] | [_, '-', b, '-', c] if is_o_or_zero(b) && is_o_or_zero(c) => Some(Wing::Queen),
        _ => None,
    }
}
