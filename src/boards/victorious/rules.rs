//! The rules of Victorious.

use smallvec::SmallVec;

use super::{COUNTER_LIMIT, FEWEST_PIECES, Geometry, Phase, Victorious};
use crate::boards::kit::*;
use crate::game::messages::Text;
use crate::support::text::quoted;

impl Phase {
    fn letter(self) -> char {
        match self {
            Phase::Placing => 'p',
            Phase::Clearing => 'c',
            Phase::Moving => 'm',
        }
    }

    fn read(letter: &str) -> Result<Phase, FenError> {
        match letter {
            "p" => Ok(Phase::Placing),
            "c" => Ok(Phase::Clearing),
            "m" => Ok(Phase::Moving),
            _ => Err(FenError::of(Text::PhaseMustBe, &[&quoted(letter)])),
        }
    }
}

impl<S: Size<Geometry>> Victorious<S> {
    #[inline(always)]
    pub(super) fn removable(&self) -> Bitboard {
        let geometry = self.size.geometry();
        let loose = self.board.enemy & !geometry.points_of(geometry.holdings(self.board.enemy).four);
        if loose == 0 { self.board.enemy } else { loose }
    }

    /// Adds the slides that close a square, and the others too unless `only_squares`.
    #[inline(always)]
    pub(super) fn add_slides(&self, only_squares: bool, out: &mut <Self as Game>::Moves) {
        let geometry = self.size.geometry();
        let own = self.board.own;
        let empty = self.board.empty(self.grid());
        let removable = self.removable();
        let gaps = geometry.gaps(own);
        for_each_slide(&self.grid().straight, own, empty, if only_squares { gaps } else { empty }, |from, to| {
            let mv = Move::step(from, to);
            if gaps & mv.to() != 0 && geometry.squares_at(mv.to(), mv.applied_to(own)) > 0 {
                out.add_all(points(removable).map(|victim| mv.removing(victim)));
            } else if !only_squares {
                out.add(mv);
            }
        });
    }

    /// The position with the turn given to whoever clears next, or to Black for the first slide.
    #[inline(always)]
    fn handed_on(self) -> Self {
        let (phase, turn) = match self.owed {
            [0, 0] => (Phase::Moving, Side::Black),
            [0, _] => (Phase::Clearing, Side::Black),
            _ => (Phase::Clearing, Side::White),
        };
        Victorious { board: self.board.seen_by(turn), phase, ..self }
    }

    /// Why the phase, the removals and the board do not fit together, if they do not.
    fn contradiction(&self) -> Option<Text> {
        let turn = self.board.turn;
        let is_full = self.board.empty(self.grid()) == 0;
        match (self.phase, self.owed[turn], self.owed[!turn]) {
            (Phase::Placing, 0, 0) => is_full.then_some(Text::FullInPlacing),
            (Phase::Placing, ..) => Some(Text::RemovalsInPlacing),
            (Phase::Clearing, 0, _) => Some(Text::NothingToClear),
            (Phase::Clearing, _, 1..) if turn == Side::Black => Some(Text::WhiteClearsFirst),
            (Phase::Clearing, ..) | (Phase::Moving, 0 | 1, 0) => None,
            (Phase::Moving, ..) => Some(Text::RemovalsInMoving),
        }
    }
}

impl<S: Size<Geometry>> Game for Victorious<S> {
    type Move = Move;
    /// Slides times removals have no useful bound, but hardly ever spill onto the heap.
    type Moves = SmallVec<[Move; 256]>;

    fn start() -> Self {
        Self::start_on(S::FULL)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, _repairs: &mut Vec<String>) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let board = Board::read(self.grid(), &mut fields)?;
        let phase = Phase::read(fields.text("the phase")?)?;
        let most = count(self.size.geometry().blocks) as u8;
        let owed = [fields.number("White's removals", most)?, fields.number("Black's removals", most)?];
        let position = Victorious { board: board.with_counter(fields)?, phase, owed, ..*self };
        position.contradiction().map_or(Ok(position), |reason| Err(FenError::of(reason, &[])))
    }

    fn fen(&self) -> String {
        let [white, black] = self.owed;
        format!("{} {} {white} {black} {}", self.board.text(self.grid()), self.phase.letter(), self.board.counter)
    }

    fn drawing(&self) -> String {
        let owed = if self.owed == [0, 0] { String::new() } else { drawing::tally("Removals to make", self.owed) };
        drawing::plain(self.grid(), &self.board.letters()) + &owed
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.board.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.board.key(u64::from(u16::from_le_bytes(self.owed)) << 2 | self.phase as u64)
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        let listed = out.len();
        if self.phase == Phase::Placing {
            out.add_all(points(self.board.empty(self.grid())).map(Move::place));
        } else if self.is_over() {
            return;
        } else if self.owed[self.board.turn] > 0 {
            out.add_all(points(self.removable()).map(Move::remove));
        } else {
            self.add_slides(false, out);
        }
        if out.len() == listed {
            out.add(Move::PASS);
        }
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        let geometry = self.size.geometry();
        let turn = self.board.turn;
        let own = mv.applied_to(self.board.own);
        let is_progress = self.phase == Phase::Placing || mv.removed() != 0;
        let board = self.board.next(own, self.board.enemy & !mv.removed(), is_progress);
        let mut next = Victorious { board, ..*self };
        match self.phase {
            Phase::Placing if board.empty(self.grid()) != 0 => next,
            Phase::Placing => {
                let squares = Side::BOTH.map(|side| count(geometry.holdings(board.of(side)).four) as u8);
                Victorious { owed: if squares == [0, 0] { [1, 1] } else { squares }, ..next }.handed_on()
            }
            Phase::Clearing => {
                next.owed[turn] -= 1;
                next.handed_on()
            }
            Phase::Moving => {
                let earns_another = mv.removed() != 0 && geometry.squares_at(mv.to(), own) > 1;
                next.owed[turn] = earns_another.into();
                Victorious { board: if earns_another { board.flipped() } else { board }, ..next }
            }
        }
    }

    fn result(&self) -> Outcome {
        self.board.loss(FEWEST_PIECES)
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.board.draw(repeats, COUNTER_LIMIT)
    }

    fn move_counter(&self) -> Option<MoveCounter> {
        self.board.move_counter(COUNTER_LIMIT)
    }

    fn move_text(&self, mv: Move) -> String {
        mv.text(self.grid())
    }
}
