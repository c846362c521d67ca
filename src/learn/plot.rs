//! The losses of a training run, as an SVG picture.

use super::trainer::Losses;
use crate::support::plot::{Axis, Plot, range_around};

/// Losses are printed to five decimals.
const FINEST_LOSS: f64 = 1e-5;

pub fn svg(losses: &[Losses]) -> String {
    let mut training = Vec::new();
    let mut held_out = Vec::new();
    for (epoch, losses) in (1_u32..).zip(losses) {
        training.push((f64::from(epoch), f64::from(losses.training)));
        held_out.push((f64::from(epoch), f64::from(losses.held_out)));
    }
    let values: Vec<f64> = training.iter().chain(&held_out).map(|&(_, loss)| loss).collect();
    let epochs = Axis::numbered(1.0..losses.len() as f64, 1.0);
    let mut plot = Plot::new(epochs, Axis::numbered(range_around(&values), FINEST_LOSS), "epoch");
    plot.curve(Some("training loss"), &training);
    plot.curve(Some("held-out loss"), &held_out);
    plot.document()
}
