//! Chess and its variants as a [`Game`].

use super::{Bitboard, Move, MoveList, Position, Variant, Wanted, drawing, fen, perft, uci};
use crate::game::{CastlingStyle, Ending, FenError, Game, MoveCounter, MoveError, Outcome, Side};
use crate::support::cpu::{Cpu, with_best_cpu};

impl<V: Variant> Game for Position<V> {
    type Move = Move;
    type Moves = MoveList;

    fn start() -> Self {
        Self::from_fen(V::START).expect("a variant's start position is valid")
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        fen::read(text, true).map(|(position, _)| position)
    }

    fn from_fen_with_repairs(text: &str) -> Result<(Self, Vec<String>), FenError> {
        fen::read(text, true)
    }

    /// With [`CastlingStyle::KingSteps`], `KQkq` stand only for the castling of standard chess.
    fn with_fen(&self, text: &str, repairs: &mut Vec<String>) -> Result<Self, FenError> {
        let (position, repaired) = fen::read::<V>(text, self.style != CastlingStyle::KingSteps)?;
        repairs.extend(repaired);
        Ok(position.with_castling_style(self.style))
    }

    fn move_counter(&self) -> Option<MoveCounter> {
        (!V::DROPS).then_some(MoveCounter { plies: self.halfmove_clock(), limit: 100 })
    }

    fn fen(&self) -> String {
        fen::write(&self.as_standard(), &self.variant.extras())
    }

    fn drawing(&self) -> String {
        drawing::draw(&self.as_standard())
    }

    fn details(&self) -> Vec<(&'static str, String)> {
        drawing::details(&self.as_standard())
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.key
    }

    fn moves(&self, out: &mut MoveList) {
        self.generate(Wanted::All, Bitboard::ALL, out);
    }

    fn count_moves(&self) -> usize {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || self.count_legal()))
    }

    fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.play(mv);
        next
    }

    fn result(&self) -> Outcome {
        V::early_end(self).unwrap_or_else(|| V::without_moves(self))
    }

    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        let ending = if !self.can_win(Side::White) && !self.can_win(Side::Black) {
            Ending::InsufficientMaterial
        } else if repeats >= 2 {
            Ending::Repetition
        } else if self.has_made_no_progress() {
            Ending::NoProgress
        } else {
            return None;
        };
        Some(Outcome::draw(ending))
    }

    #[inline(always)]
    fn reversible_plies(&self) -> usize {
        if V::DROPS { usize::MAX } else { self.halfmove_clock as usize }
    }

    #[inline(always)]
    fn can_win(&self, side: Side) -> bool {
        V::can_win(self, side)
    }

    fn move_text(&self, mv: Move) -> String {
        uci::write(mv, self.style)
    }

    fn notation(&self, mv: Move) -> String {
        self.san(mv)
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_uci(text)
    }

    fn with_castling_style(mut self, style: CastlingStyle) -> Self {
        self.style = style;
        self
    }

    fn perft(&self, depth: u32) -> u64 {
        if V::IS_STANDARD {
            perft::count(&self.board, self.turn, depth)
        } else {
            crate::game::perft::count_plainly(self, depth)
        }
    }
}

impl<V: Variant> Position<V> {
    /// The fifty-move rule. With drops no move is progress for good, so there it does not apply.
    #[inline(always)]
    pub(crate) fn has_made_no_progress(&self) -> bool {
        !V::DROPS && self.halfmove_clock >= 100
    }

    /// Whether the side to move is mated. A win by a variant's own rule is no mate.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && V::early_end(self).is_none() && self.count_moves() == 0
    }
}
