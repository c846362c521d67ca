//! A game evaluated by a network that is still being trained, in place of the embedded one.

use zeka::boards::kit::{FenError, Game, Learned, Outcome, Side, Strategy, Value};
use zeka::support::nnue::Network;

/// Values fade towards this count of plies without progress, so that the network learns to make some.
const COUNTER_LIMIT: u16 = 100;

#[derive(Clone, Copy)]
pub struct Pupil<G> {
    pub position: G,
    /// Positions that come from [`Game`]'s constructors have none, and use the game's own evaluation.
    pub network: Option<&'static Network>,
}

/// Methods that only ask the position.
macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($argument: $type),*) -> $result {
            self.position.$name($($argument),*)
        }
    )*};
}

impl<G: Learned> Game for Pupil<G> {
    type Move = G::Move;
    type Moves = G::Moves;

    fn start() -> Self {
        Pupil { position: G::start(), network: None }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Ok(Pupil { position: G::from_fen(text)?, network: None })
    }

    #[inline(always)]
    fn after(&self, mv: G::Move) -> Self {
        Pupil { position: self.position.after(mv), ..*self }
    }

    forward! {
        fen() -> String;
        drawing() -> String;
        turn() -> Side;
        key() -> u64;
        moves(out: &mut G::Moves) -> ();
        count_moves() -> usize;
        result() -> Outcome;
        adjudge(repeats: u32) -> Option<Outcome>;
        move_text(mv: G::Move) -> String;
    }
}

impl<G: Learned> Strategy for Pupil<G> {
    const PLAYS_FOR_MARGIN: bool = G::PLAYS_FOR_MARGIN;
    const SWING: Value = G::SWING;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        let Some(network) = self.network else { return self.position.evaluate() };
        self.position.board().faded(self.position.opinion(network), COUNTER_LIMIT)
    }

    forward! {
        material() -> Value;
        promise(mv: G::Move) -> i32;
        is_over() -> bool;
        is_forced() -> bool;
        sharp_moves(out: &mut G::Moves) -> ();
        plies_left() -> i32;
        context() -> u64;
    }
}
