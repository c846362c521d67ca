//! A game's weights, laid out for the search.

use std::sync::{Arc, Mutex, PoisonError};

use arrayvec::ArrayVec;

use super::features::PLANES;
use super::{BoardWeights, FULL_SCALE, Features, LAST_PHASE, Patterns, TABLE_ONE, View};
use crate::game::Side;
use crate::game::score::Value;
use crate::support::cpu::{Cpu, with_best_cpu};
use crate::support::grid::{Point, points};
use crate::support::nnue::kernels::{self, Block};
use crate::support::nnue::{CENTIPAWNS_PER_LOGIT, Network};

/// A side's planes, and then its notes.
const SIDE_WORDS: usize = PLANES + 1;
/// White's words, Black's, and the shared plane.
const WORDS: usize = 2 * SIDE_WORDS + 1;

pub struct Evaluator {
    features: &'static Features,
    pub weights: BoardWeights,
    /// `None` without tables.
    patterns: Option<Patterns>,
    /// For each anchor but the last, each entry's weight there and, 16 bits up, at the next: one sum adds up both.
    pairs: Vec<Vec<i32>>,
    /// The words that the game uses, each with the place of its first bit's row.
    words: Vec<(usize, usize)>,
    /// For each bit of those words, its weights as White sees it and then as Black does.
    rows: Vec<Block>,
}

/// The network's first layer for the position that a thread judged last. The next differs in a few inputs.
#[derive(Default)]
pub struct Accumulator {
    words: [u64; WORDS],
    /// White's neurons, then Black's. Empty until it is used, and it then serves only that evaluator.
    sums: Vec<Block>,
}

impl Evaluator {
    /// The game's own. It is made when it is first asked for.
    pub fn embedded(features: &'static Features) -> Arc<Evaluator> {
        static MADE: Mutex<Vec<Arc<Evaluator>>> = Mutex::new(Vec::new());
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = made.iter().find(|known| known.features.id == features.id) {
            return known.clone();
        }
        let weights = BoardWeights::from_bytes(features.embedded).map_err(|error| error.to_string());
        let evaluator = weights.and_then(|weights| Evaluator::new(features, weights));
        made.push_mut(Arc::new(evaluator.expect("the embedded weights are whole and fit"))).clone()
    }

    /// Fails unless the weights are for these features.
    pub fn new(features: &'static Features, weights: BoardWeights) -> Result<Evaluator, String> {
        if weights.id != features.id {
            return Err(format!("it is for {}, not for {}", weights.id.escape_debug(), features.id));
        }
        let patterns = (!weights.tables.is_empty()).then(|| Patterns::new(features));
        let entries = patterns.as_ref().map_or(0, |patterns| patterns.entries);
        let has_inputs = |network: &Network| network.shape().inputs == features.inputs();
        if weights.tables.len() != entries * features.anchors || !weights.network.iter().all(has_inputs) {
            return Err(format!("its weights do not fit the features of {}", features.id));
        }
        let anchors: Vec<&[i16]> = weights.tables.chunks(entries.max(1)).collect();
        let pair = |(&early, &late): (&i16, &i16)| i32::from(early).wrapping_add(i32::from(late) << 16);
        let pairs = anchors.windows(2).map(|two| two[0].iter().zip(two[1]).map(pair).collect()).collect();
        let (words, rows) = weights.network.as_ref().map(|network| lay_out(features, network)).unwrap_or_default();
        Ok(Evaluator { features, weights, patterns, pairs, words, rows })
    }

    /// What the search's pruning margins are multiples of.
    pub fn swing(&self) -> Value {
        self.features.swing.unwrap_or(self.weights.swing)
    }

    /// The value for the side to move.
    #[inline(never)]
    pub fn evaluate(&self, view: &View, listed: &[[u16; 2]], accumulator: &mut Accumulator) -> Value {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let mut logits = 0;
            if let Some(patterns) = &self.patterns {
                logits += self.look_up(patterns, view);
            }
            if let Some(network) = &self.weights.network {
                let opinion = match self.features.listed {
                    0 => self.opinion(cpu, network, view, accumulator),
                    _ => opinion_on_list(cpu, network, view, listed, accumulator),
                };
                logits += opinion * TABLE_ONE / CENTIPAWNS_PER_LOGIT;
            }
            let learned = logits.clamp(-64 * TABLE_ONE, 64 * TABLE_ONE) * self.features.logit / TABLE_ONE;
            (view.prior + learned) * Value::from(view.scale) / FULL_SCALE
        }))
    }

    /// The tables' part of that value.
    #[inline(always)]
    pub fn by_tables(&self, view: &View) -> Value {
        let Some(patterns) = &self.patterns else { return 0 };
        self.look_up(patterns, view) * self.features.logit / TABLE_ONE
    }

    #[inline(always)]
    fn look_up(&self, patterns: &Patterns, view: &View) -> i32 {
        let (anchor, along) = view.between(self.features.anchors);
        let pairs = &self.pairs[anchor][..];
        let mut sum = 0_i32;
        patterns.for_each_entry(
            view,
            #[inline(always)]
            |entry| sum = sum.wrapping_add(pairs[entry]),
        );
        let early = i32::from(sum as i16);
        let late = sum.wrapping_sub(early) >> 16;
        (early * (LAST_PHASE - along) + late * along) / LAST_PHASE
    }

    #[inline(always)]
    fn opinion(&self, cpu: impl Cpu, network: &Network, view: &View, accumulator: &mut Accumulator) -> i32 {
        let width = network.width();
        if accumulator.sums.is_empty() {
            accumulator.sums = network.biases().repeat(2);
        }
        let mut words = [view.shared_plane; WORDS];
        for index in 0..2 {
            let first = (index ^ view.turn.index()) * SIDE_WORDS;
            words[first..][..PLANES].copy_from_slice(&view.planes[index]);
            words[first + PLANES] = view.notes[index];
        }
        let sums = &mut accumulator.sums[..2 * width];
        let mut changes = ArrayVec::<_, { 64 * WORDS }>::new();
        for &(word, first_row) in &self.words {
            let now = words[word];
            for bit in points(now ^ std::mem::replace(&mut accumulator.words[word], now)) {
                let start = (first_row + usize::from(bit)) * 2 * width;
                changes.push((start as u32, 2 * (now >> bit & 1) as i16 - 1));
            }
        }
        if width.is_multiple_of(2) {
            kernels::add_signed::<4>(sums, &self.rows, &changes);
        } else {
            kernels::add_signed::<2>(sums, &self.rows, &changes);
        }
        let (white, black) = sums.split_at(width);
        let (ours, theirs) = view.turn.pick((white, black), (black, white));
        network.output(cpu, ours, theirs, view.bucket(network.shape().buckets))
    }
}

/// From nothing, which so narrow a network can afford.
#[inline(always)]
fn opinion_on_list(
    cpu: impl Cpu,
    network: &Network,
    view: &View,
    listed: &[[u16; 2]],
    scratch: &mut Accumulator,
) -> i32 {
    scratch.sums.resize(2 * network.width(), Block::ZERO);
    let (ours, theirs) = scratch.sums.split_at_mut(network.width());
    network.refresh_both(ours, theirs, listed);
    network.output(cpu, ours, theirs, view.bucket(network.shape().buckets))
}

/// [`Evaluator::words`] and [`Evaluator::rows`].
fn lay_out(features: &Features, network: &Network) -> (Vec<(usize, usize)>, Vec<Block>) {
    let for_black = features.points_for_black();
    let seen_by = |viewer: Side, point: Point| viewer.pick(point, for_black[usize::from(point)]);
    let plane_length = features.plane_length();
    let mut words = Vec::new();
    let mut rows = Vec::new();
    let mut add = |word: usize, bits: usize, input: &dyn Fn(Side, Point) -> usize| {
        words.extend((bits > 0).then_some((word, rows.len() / (2 * network.width()))));
        for bit in 0..bits as Point {
            rows.extend(Side::BOTH.into_iter().flat_map(|viewer| network.row(input(viewer, bit))));
        }
    };
    for owner in Side::BOTH {
        let first = owner.index() * SIDE_WORDS;
        for plane in 0..features.planes {
            let input = |viewer, point| features.plane_input(Some(viewer != owner), plane, seen_by(viewer, point));
            add(first + plane, plane_length, &input);
        }
        add(first + PLANES, features.notes, &|viewer, note| features.note_input(viewer != owner, note));
    }
    if features.has_shared_plane {
        add(WORDS - 1, plane_length, &|viewer, point| features.plane_input(None, 0, seen_by(viewer, point)));
    }
    (words, rows)
}
