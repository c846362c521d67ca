//! The castling and en passant fields. A right that the board does not bear out is dropped, with a sentence.

use crate::fairy::position::Fairy;
use crate::fairy::squares::{self, Square, Squares, bit, count, each, file_of, has, lowest, rank_set, shifted, square};
use crate::game::messages::Text;
use crate::game::{CastlingStyle, FenError, Side};
use crate::support::text::quoted;

impl Fairy {
    fn castling_rooks(&self, side: Side) -> Squares {
        let army = &self.rules.armies[side];
        self.of_kinds(army.castling_rooks) & self.sides[side] & rank_set(army.castling_rank)
    }

    /// The rook that `K` or `Q` stands for.
    pub(super) fn outer_rook(&self, side: Side, wing: usize) -> Option<Square> {
        let start = self.rules.definition.castling.rook_files[wing];
        let mut rooks = each(self.castling_rooks(side));
        if wing == 0 {
            rooks.filter(|&rook| file_of(rook) <= start).last()
        } else {
            rooks.find(|&rook| file_of(rook) >= start)
        }
    }

    pub(super) fn grant_castling(&mut self, field: &str, repairs: &mut Vec<String>) -> Result<(), FenError> {
        if field != "-" && (field.len() > 6 || !field.chars().all(|letter| letter.is_ascii_alphabetic())) {
            return Err(FenError::of(Text::CastlingIsWrong, &[&quoted(field)]));
        }
        for side in Side::BOTH {
            let letters =
                field.chars().filter(|letter| letter.is_alphabetic() && letter.is_uppercase() == (side == Side::White));
            let mut king = None;
            for letter in letters {
                if self.grant_right(side, letter.to_ascii_lowercase(), &mut king).is_none() {
                    repairs
                        .push(format!("dropped the castling right {letter}, for which no king and rook stand ready"));
                }
            }
        }
        Ok(())
    }

    /// `king` is known from the side's first letter on. Where several could castle, that letter can name it.
    fn grant_right(&mut self, side: Side, letter: char, king: &mut Option<Square>) -> Option<()> {
        let (rules, by_file) = (self.rules, self.style == CastlingStyle::KingTakesRook);
        let rank = rules.armies[side].castling_rank;
        let kings = self.men(side, rules.armies[side].castling_king?) & rank_set(rank);
        let named = match letter {
            'k' => self.outer_rook(side, 0)?,
            'q' => self.outer_rook(side, 1)?,
            _ => square(squares::parse_file(letter)?, rank),
        };
        if king.is_none() && by_file && has(kings, named) {
            *king = Some(named);
            return Some(());
        }
        let usual = square(rules.definition.castling.king_file, rank);
        let king = *king.get_or_insert(if has(kings, usual) || kings == 0 { usual } else { lowest(kings) });
        let wing = usize::from(named < king);
        let is_wrong_wing = letter == ['q', 'k'][wing];
        let is_ready = has(kings, king) && named != king && has(self.castling_rooks(side), named);
        (is_ready && !is_wrong_wing && rules.has_room_to_castle(wing)).then(|| {
            self.castlers[side].king = king;
            self.castlers[side].rooks[wing] = Some(named);
        })
    }

    /// The field may hold several squares, as `d3e4`: the way of a custom piece, and where it stands.
    pub(super) fn grant_en_passant(&mut self, field: &str, repairs: &mut Vec<String>) -> Result<(), FenError> {
        let (mut rest, mut passed) = (if field == "-" { "" } else { field }, 0);
        while !rest.is_empty() {
            let split = squares::split_last(rest).filter(|&(_, last)| has(self.rules.board, last));
            let (before, last) = split.ok_or_else(|| FenError::of(Text::EnPassantIsWrong, &[&quoted(field)]))?;
            (rest, passed) = (before, passed | bit(last));
        }
        if passed != 0 && self.grant_passage(passed).is_none() {
            repairs.push(format!("dropped the en passant field {field}, since nothing has just passed there"));
        }
        Ok(())
    }

    fn grant_passage(&mut self, passed: Squares) -> Option<()> {
        let (rules, us) = (self.rules, self.turn);
        let zone = rules.definition.sides[us].en_passant_zone;
        let standing = passed & self.occupied();
        if standing != 0 {
            let passer =
                Some(lowest(standing)).filter(|&passer| standing == bit(passer) & self.sides[!us] & !self.king(!us))?;
            let kind = self.kind_on(passer);
            rules.man(!us, kind).first_moves.as_ref().filter(|_| Some(kind) != rules.pawn)?;
            (self.passer, self.passed) = (passer, passed & zone);
            return Some(());
        }
        let forward = us.pick(-1, 1);
        let (origin, passer) = (shifted(lowest(passed), (0, -forward))?, shifted(lowest(passed), (0, forward))?);
        let has_stepped = count(passed) == 1
            && has(self.men(!us, rules.pawn?), passer)
            && has(rules.definition.sides[!us].double_step_zone & !self.occupied(), origin);
        has_stepped.then(|| (self.passer, self.passed) = (passer, self.worth_marking(us, passed & zone)))
    }
}
