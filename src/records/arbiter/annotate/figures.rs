//! A game's review in numbers: accuracy, centipawn loss, and all of it as JSON.

use serde_json::{Value, json};

use super::{Annotated, Assessment, Mark};
use crate::game::Side;

/// A larger lead counts as this, as does a mate.
const LARGEST_LEAD: i32 = 1_000;
/// A move's accuracy is halved by each such loss of expected score.
const HALVING_LOSS: f64 = 0.15;
/// Keeps one blunder from swamping the harmonic mean.
const LEAST_ACCURACY: f64 = 10.0;

impl Assessment {
    fn centipawns(self, side: Side) -> i32 {
        let white = match self {
            Assessment::Centipawns(centipawns) => centipawns.clamp(-LARGEST_LEAD, LARGEST_LEAD),
            Assessment::Mate(winner, _) | Assessment::Over(Some(winner)) => winner.pick(LARGEST_LEAD, -LARGEST_LEAD),
            Assessment::Over(None) => 0,
        };
        side.pick(white, -white)
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn rounded(value: Option<f64>) -> Option<f64> {
    value.map(|value| (10.0 * value).round() / 10.0)
}

impl Annotated {
    /// What each move of `side` lost by this measure; `None` if it made none.
    fn losses(&self, side: Side, measure: fn(Assessment, Side) -> f64) -> Option<Vec<f64>> {
        let own = self.pending.plies.iter().zip(self.evaluations.windows(2)).filter(|(ply, _)| ply.at.side == side);
        let losses: Vec<f64> =
            own.map(|(_, pair)| (measure(pair[0], side) - measure(pair[1], side)).max(0.0)).collect();
        Some(losses).filter(|losses| !losses.is_empty())
    }

    /// The mean for a move.
    pub fn centipawn_loss(&self, side: Side) -> Option<f64> {
        rounded(self.losses(side, |evaluation, side| evaluation.centipawns(side).into()).map(|losses| mean(&losses)))
    }

    /// From 0 to 100. Half of it is the harmonic mean of the moves', so that a few blunders show in a long game.
    pub fn accuracy(&self, side: Side) -> Option<f64> {
        let losses = self.losses(side, Assessment::expected_score)?;
        let moves: Vec<f64> = losses.iter().map(|loss| 100.0 * 0.5_f64.powf(loss / HALVING_LOSS)).collect();
        let inverses: Vec<f64> = moves.iter().map(|accuracy| 1.0 / accuracy.max(LEAST_ACCURACY)).collect();
        rounded(Some((mean(&moves) + 1.0 / mean(&inverses)) / 2.0))
    }

    /// The tags that give both players' figures.
    pub(super) fn figure_tags(&self) -> Vec<(String, String)> {
        let mut tags = Vec::new();
        for colour in Side::BOTH {
            let side = self.pending.report.game.colour(colour);
            for (name, figure) in [("Accuracy", self.accuracy(side)), ("CentipawnLoss", self.centipawn_loss(side))] {
                tags.extend(figure.map(|figure| (format!("{colour}{name}"), figure.to_string())));
            }
        }
        tags
    }

    pub fn json(&self) -> Value {
        let pending = &self.pending;
        let game = pending.report.game;
        let both = |figure: &dyn Fn(Side) -> Value| json!({"white": figure(game.colour(Side::White)), "black": figure(game.colour(Side::Black))});
        let [inaccuracies, mistakes, blunders] = Mark::ALL.map(|mark| both(&|side| self.count(side, mark).into()));
        let mut moves = Vec::new();
        for ((ply, marked), evaluation) in pending.plies.iter().zip(&self.marks).zip(&self.evaluations[1..]) {
            let mark = marked.as_ref().map(|marked| marked.mark.class());
            let better = marked.as_ref().map(|marked| &marked.better[0].1);
            moves.push(json!({"ply": ply.at.ply, "move": ply.text, "eval": evaluation.figure(game), "mark": mark, "better": better}));
        }
        json!({
            "game": pending.sheet.number,
            "white": pending.sheet.tag("White"),
            "black": pending.sheet.tag("Black"),
            "result": pending.report.result.text(),
            "accuracy": both(&|side| json!(self.accuracy(side))),
            "centipawn_loss": both(&|side| json!(self.centipawn_loss(side))),
            "inaccuracies": inaccuracies,
            "mistakes": mistakes,
            "blunders": blunders,
            "moves": moves,
        })
    }
}
