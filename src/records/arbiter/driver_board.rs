//! The arbiter's board for the board games, whose rules are the same at school.

use super::MoveFormat;
use super::board::ReplayBoard;
use super::report::{FinalState, MovePlace, Problem};
use crate::catalogue::Driver;
use crate::game::Side;
use crate::records::notation::Notation;
use crate::records::rulings::{Offence, Reason, Rules, Ruling};

pub(super) struct DriverBoard {
    driver: Box<dyn Driver>,
    /// The moves so far, as the protocols spell them.
    past: Vec<(MovePlace, String)>,
}

impl DriverBoard {
    pub fn new(driver: Box<dyn Driver>) -> DriverBoard {
        DriverBoard { driver, past: Vec::new() }
    }
}

impl ReplayBoard for DriverBoard {
    fn next(&self) -> MovePlace {
        let side = self.driver.turn();
        let number = match self.past.last() {
            None => 1,
            // A side that moves twice running starts a new number.
            Some((last, _)) if last.side == Side::Black || last.side == side => last.number + 1,
            Some((last, _)) => last.number,
        };
        MovePlace { ply: self.past.len() + 1, number, side }
    }

    fn fen(&self) -> String {
        self.driver.fen()
    }

    fn play(&mut self, text: &str, _: Notation) -> Result<(), Problem> {
        let point = self.next();
        if let Ok(mv) = self.driver.spell(text)
            && self.driver.play(&mv.text).is_ok()
        {
            self.past.push((point, mv.text));
            return Ok(());
        }
        Err(Problem::NotLegal(self.driver.fen()))
    }

    fn take_back(&mut self) {
        self.past.pop();
        self.driver.undo();
    }

    fn last_move(&self, _: MoveFormat) -> String {
        self.past.last().map(|(_, text)| text.clone()).unwrap_or_default()
    }

    fn lacks_capture(&self, _: &str) -> bool {
        false
    }

    fn meant(&self, text: &str, _: Notation) -> Vec<String> {
        let typed: String = text.chars().take(80).collect();
        let mut near = self.driver.legal();
        near.retain(|mv| strsim::osa_distance(mv, &typed) <= 1);
        near
    }

    fn standing(&self, _: Rules, _: Notation) -> FinalState {
        FinalState { ruling: self.driver.outcome().map(Ruling::of_outcome), ..FinalState::default() }
    }

    fn flag_fall(&self, _: Rules, side: Side) -> Ruling {
        match self.driver.outcome() {
            Some(outcome) => Ruling::of_outcome(outcome),
            None if self.driver.can_win(!side) => {
                Ruling { winner: Some(!side), reason: Reason::Forfeit(side, Offence::FlagFell) }
            }
            None => Ruling::draw(Reason::ForfeitWithoutWinner(side, Offence::FlagFell)),
        }
    }
}
