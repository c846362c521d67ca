//! The arbiter's board for the board games and the variants of data, whose rules are the same at school.

use std::cell::RefCell;

use super::MoveFormat;
use super::board::ReplayBoard;
use super::report::{FinalState, MovePlace, Problem};
use crate::catalogue::Driver;
use crate::catalogue::view::View;
use crate::game::{Outcome, Side};
use crate::records::board_moves::{self, PASS};
use crate::records::notation::Notation;
use crate::records::pdn;
use crate::records::rulings::{Offence, Reason, Rules, Ruling};

pub(super) struct DriverBoard {
    /// Spelling the last move takes it back for a moment.
    driver: RefCell<Box<dyn Driver>>,
    view: View,
    /// The moves so far, as the protocols spell them.
    past: Vec<(MovePlace, String)>,
}

impl DriverBoard {
    pub fn new(driver: Box<dyn Driver>) -> DriverBoard {
        DriverBoard { view: View::of(driver.game()), driver: RefCell::new(driver), past: Vec::new() }
    }

    fn ruling(&self) -> Option<Ruling> {
        let driver = self.driver.borrow();
        let outcome = driver.outcome()?;
        Some(Ruling::of_outcome(Outcome { winner: outcome.winner.map(|side| driver.game().colour(side)), ..outcome }))
    }
}

impl ReplayBoard for DriverBoard {
    fn next(&self) -> MovePlace {
        let driver = self.driver.borrow();
        let side = driver.turn();
        let number = match self.past.last() {
            None => driver.game().move_number(&driver.fen()),
            // A side that moves twice running starts a new number.
            Some((last, _)) if last.side == Side::Black || last.side == side => last.number + 1,
            Some((last, _)) => last.number,
        };
        MovePlace { ply: self.past.len() + 1, number, side }
    }

    fn fen(&self) -> String {
        self.driver.borrow().fen()
    }

    fn play(&mut self, text: &str, _: Notation) -> Result<(), Problem> {
        let place = self.next();
        let driver = self.driver.get_mut();
        let legal = board_moves::read(&self.view, &**driver, text).map_err(Problem::BoardMove)?;
        driver.play(&legal).expect("a move that was read is legal");
        self.past.push((place, legal));
        Ok(())
    }

    fn take_back(&mut self) {
        self.past.pop();
        self.driver.get_mut().undo();
    }

    fn last_move(&self, format: MoveFormat) -> String {
        let Some((_, text)) = self.past.last() else { return String::new() };
        let mut driver = self.driver.borrow_mut();
        if format == MoveFormat::Uci || !(self.view.is_chess || pdn::is_used_by(driver.game())) {
            return text.clone();
        }
        driver.undo();
        let written = match driver.spell(text) {
            Ok(spelling) if self.view.is_chess => spelling.notation,
            _ => pdn::write_move(&self.view, &**driver, text),
        };
        driver.play(text).expect("the move was played before");
        written
    }

    fn lacks_capture(&self, _: &str) -> bool {
        false
    }

    fn meant(&self, text: &str, _: Notation) -> Vec<String> {
        let driver = self.driver.borrow();
        if let Err(objection) = board_moves::read(&self.view, &**driver, text)
            && !objection.meant.is_empty()
        {
            return objection.meant;
        }
        let typed: String = text.chars().take(80).flat_map(char::to_lowercase).collect();
        let mut near = driver.legal();
        near.retain(|mv| strsim::osa_distance(mv, &typed) <= 1);
        near
    }

    fn standing(&self, _: Rules, _: Notation) -> FinalState {
        FinalState { on_board: self.ruling(), ..FinalState::default() }
    }

    fn flag_fall(&self, _: Rules, colour: Side) -> Ruling {
        let driver = self.driver.borrow();
        match self.ruling() {
            Some(ruling) => ruling,
            None if driver.can_win(driver.game().colour(!colour)) => {
                Ruling { winner: Some(!colour), reason: Reason::Forfeit(colour, Offence::FlagFell) }
            }
            None => Ruling::draw(Reason::ForfeitWithoutWinner(colour, Offence::FlagFell)),
        }
    }

    fn must_pass(&self) -> bool {
        self.driver.borrow().legal() == [PASS]
    }

    fn tally(&self) -> Option<[i32; 2]> {
        Some(self.driver.borrow().scene().tally.map(|count| count as i32))
    }
}
