//! Going through a game from its end, to find the moves that threw something away.

use std::time::Duration;

use serde::Serialize;

use super::LiveGame;
use crate::game::Side;
use crate::game::limits::{Limits, Signals};
use crate::game::messages::{Lang, Say};
use crate::game::settings::Settings;
use crate::records::arbiter::annotate::{Assessment, Mark};
use crate::records::notation::Notation;

const NODES: u64 = 100_000;
/// An answer comes after about this long, so that the graph grows while a person watches.
const PORTION: Duration = Duration::from_millis(700);

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Lapse {
    symbol: &'static str,
    name: String,
    better: String,
    /// The better move as a person reads it.
    text: String,
}

/// A position of the game, and the move that was made in it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReviewedPly {
    ply: usize,
    assessment: Assessment,
    /// The first player's expected score.
    share: f64,
    lapse: Option<Lapse>,
}

impl LiveGame {
    /// The position as the engine sees it, and its choice there.
    fn assess(&mut self, is_last: bool, signals: &Signals) -> (Assessment, Option<String>) {
        if let Some(outcome) = self.driver.outcome().filter(|_| is_last) {
            return (Assessment::Over(outcome.winner), None);
        }
        let best = self.driver.think(None, &Limits::nodes(NODES), signals, &mut |_| {});
        (Assessment::of(best.score, self.turn()), best.line.into_iter().next())
    }

    /// Takes moves back, down to `first` plies at most, and judges each. `known` is what an earlier call made of the
    /// present position.
    pub fn review(
        &mut self,
        first: usize,
        known: Option<Assessment>,
        notation: Notation,
        lang: Lang,
        signals: &Signals,
    ) -> Vec<ReviewedPly> {
        self.driver.configure(&Settings::default());
        let reviewed_at = |ply: usize, assessment: Assessment, lapse: Option<Lapse>| ReviewedPly {
            ply,
            assessment,
            share: assessment.expected_score(Side::White),
            lapse,
        };
        let mut after = known.unwrap_or_else(|| self.assess(true, signals).0);
        let mut reviewed = Vec::from_iter(known.is_none().then(|| reviewed_at(self.plies().len(), after, None)));
        while self.plies().len() > first
            && let Some(played) = self.undo()
        {
            let (before, best) = self.assess(false, signals);
            let better =
                best.filter(|best| *best != played.spelling.text).and_then(|best| self.driver.spell(&best).ok());
            let before = before.with_hindsight(after, played.side, better.is_none());
            let lapse = Mark::of(before, after, played.side).zip(better).map(|(mark, better)| Lapse {
                symbol: mark.symbol(),
                name: mark.say(lang),
                text: self.written(&better, notation, lang),
                better: better.text,
            });
            reviewed.push(reviewed_at(self.plies().len(), before, lapse));
            after = before;
            if signals.elapsed() > PORTION || signals.is_stopped() {
                break;
            }
        }
        reviewed
    }
}
