//! What the moves of a game do, in sentences.

use serde::Serialize;

use super::LiveGame;
use crate::game::messages::{Lang, Message, Say, Text};
use crate::game::{MoveError, Side};
use crate::records::notation::Notation;

/// A turn of Mangala can be a dozen moves.
const MOST_TOLD: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ToldMove {
    pub side: Side,
    pub text: String,
    pub sentences: Vec<String>,
}

impl LiveGame {
    /// Plays a move, and says what it does and by which rules.
    pub fn play_and_tell(&mut self, text: &str) -> Result<Vec<Message>, MoveError> {
        let mut told = self.driver.narrate(text)?;
        self.play(text)?;
        told.extend(self.driver.outcome().and_then(|outcome| self.view.look.rules.ending(outcome.ending)));
        Ok(told)
    }

    /// The last turn of each side, so that a quick reply does not hide the move that it answers.
    pub fn story(&mut self, notation: Notation, lang: Lang) -> Vec<ToldMove> {
        let turns = self.plies().chunk_by(|a, b| a.side == b.side).rev().take(2);
        let first = self.plies().len() - turns.map(<[_]>::len).sum::<usize>().min(MOST_TOLD);
        let plies = self.plies()[first..].to_vec();
        let termination = self.termination;
        self.go_back_to(first);
        let mut story = Vec::new();
        for ply in plies {
            let told = self.play_and_tell(&ply.spelling.text).expect("the move was played before");
            let sentences = told.iter().map(|sentence| sentence.say(lang)).collect();
            story.push(ToldMove { side: ply.side, text: self.written(&ply.spelling, notation, lang), sentences });
        }
        self.termination = termination;
        story
    }

    /// The moves that lose at once by a rule which the board does not show, each with a warning.
    pub fn pitfalls(&mut self, lang: Lang) -> Vec<(String, String)> {
        let mover = self.turn();
        let mut pitfalls = Vec::new();
        for (index, text) in self.driver.legal().into_iter().enumerate() {
            self.driver.play_nth(index);
            let loss = self.driver.outcome().filter(|outcome| outcome.winner == Some(!mover));
            if let Some(loss) = loss.filter(|_| !self.driver.legal().is_empty()) {
                let warning = lang.fill(Text::LosesAtOnce, &[&text, &loss.ending.say(lang)]);
                pitfalls.push((text, warning));
            }
            self.driver.undo();
        }
        pitfalls
    }
}
