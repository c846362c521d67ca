//! A board game's tables and network in floating point, and one step of learning.

use super::samples::BoardSample;
use crate::boards::learned::{BoardWeights, FULL_SCALE, Features, LAST_PHASE, Patterns, TABLE_ONE, View};
use crate::game::Side;
use crate::game::chance::sigmoid;
use crate::game::score::Value;
use crate::learn::Model;
use crate::learn::model::Lanes;
use crate::support::grid::{Point, points};
use crate::support::nnue::Shape;

/// How much of an entry's lesson the other side's view of the same pieces takes over, reversed.
const SHARED_WITH_REVERSE: f32 = 0.7;
const NO_ENTRY: u32 = u32::MAX;

pub struct BoardModel {
    pub(super) features: &'static Features,
    tables: Option<Tables>,
    pub(super) network: Option<Model>,
    for_black: [Point; 64],
    pub(super) swing: Value,
}

struct Tables {
    patterns: Patterns,
    /// For each entry, the one that holds its weights, and likewise for the other side's view.
    relatives: Vec<[u32; 2]>,
    /// For each entry, a weight at each anchor.
    weights: Vec<f32>,
}

/// What one position has switched on.
#[derive(Default)]
pub(super) struct Activity {
    entries: Vec<[u32; 2]>,
    inputs: [Vec<u16>; 2],
    neurons: Vec<Lanes>,
}

impl BoardModel {
    /// Goes on from `weights`, which fit the game. Empty tables are added if `has_tables` and it has none.
    pub fn new(
        features: &'static Features,
        weights: &BoardWeights,
        has_tables: bool,
        network: Option<Model>,
    ) -> BoardModel {
        let tables = has_tables.then(|| {
            let patterns = Patterns::new(features);
            let related = patterns.relatives(features);
            let holder = |entry: u32| related[entry as usize].0;
            let relatives = related.iter().map(|&(least, reverse)| [least, reverse.map_or(NO_ENTRY, holder)]).collect();
            let stored = |index: usize| {
                weights.tables.get(index % features.anchors * patterns.entries + index / features.anchors)
            };
            let weight = |index| stored(index).map_or(0.0, |&weight| f32::from(weight) / TABLE_ONE as f32);
            Tables { weights: (0..patterns.entries * features.anchors).map(weight).collect(), relatives, patterns }
        });
        BoardModel { features, tables, network, for_black: features.points_for_black(), swing: weights.swing }
    }

    /// A network that has no opinion yet.
    pub fn new_network(features: &Features, hidden: usize, buckets: usize, seed: u64) -> Model {
        let mut model = Model::random(Shape { inputs: features.inputs(), hidden, buckets }, seed);
        let outputs = model.shape.outputs_at();
        model.weights[outputs..].iter_mut().for_each(|weight| *weight *= 0.2);
        model
    }

    pub fn to_weights(&self) -> BoardWeights {
        let anchors = self.features.anchors;
        let mut rounded = Vec::new();
        for (tables, anchor) in self.tables.iter().flat_map(|tables| (0..anchors).map(move |anchor| (tables, anchor))) {
            let weight = |&[holder, _]: &[u32; 2]| tables.weights[holder as usize * anchors + anchor];
            rounded.extend(tables.relatives.iter().map(|entry| (weight(entry) * TABLE_ONE as f32).round() as i16));
        }
        let network = self.network.as_ref().map(Model::to_network);
        BoardWeights { id: self.features.id.to_owned(), swing: self.swing, tables: rounded, network }
    }

    /// The value for the mover, in logits.
    pub fn logit(&self, view: &View) -> f32 {
        self.forward(view, &[], &mut self.activity())
    }

    pub(super) fn activity(&self) -> Activity {
        Activity { neurons: self.network.as_ref().map(Model::scratch).unwrap_or_default(), ..Activity::default() }
    }

    #[inline(always)]
    pub(super) fn forward(&self, view: &View, listed: &[[u16; 2]], activity: &mut Activity) -> f32 {
        let mut sum = view.prior as f32 / self.features.logit as f32;
        if let Some(tables) = &self.tables {
            let anchors = self.features.anchors;
            let (anchor, along) = view.between(anchors);
            let late = along as f32 / LAST_PHASE as f32;
            activity.entries.clear();
            tables.patterns.for_each_entry(
                view,
                #[inline(always)]
                |entry| activity.entries.push(tables.relatives[entry]),
            );
            for &[holder, _] in &activity.entries {
                let at = holder as usize * anchors + anchor;
                sum += tables.weights[at] * (1.0 - late) + tables.weights[at + 1] * late;
            }
        }
        if let Some(network) = &self.network {
            for (viewer, inputs) in activity.inputs.iter_mut().enumerate() {
                self.list_inputs(view, viewer, inputs);
                inputs.extend(listed.iter().map(|input| input[viewer]));
            }
            let [ours, theirs] = &activity.inputs;
            sum += network.forward([ours, theirs], view.bucket(network.shape.buckets), &mut activity.neurons);
        }
        sum * f32::from(view.scale) / FULL_SCALE as f32
    }

    /// `viewer` is 0 for the mover and 1 for the other side.
    #[inline(always)]
    fn list_inputs(&self, view: &View, viewer: usize, inputs: &mut Vec<u16>) {
        let features = self.features;
        let is_white = (view.turn == Side::White) == (viewer == 0);
        inputs.clear();
        let mut add_plane = |first: usize, plane: u64| {
            for point in points(plane) {
                inputs
                    .push(first as u16 + u16::from(if is_white { point } else { self.for_black[usize::from(point)] }));
            }
        };
        add_plane(features.plane_input(None, 0, 0), view.shared_plane);
        for owner in 0..2 {
            for plane in 0..features.planes {
                add_plane(features.plane_input(Some(owner != viewer), plane, 0), view.planes[owner][plane]);
            }
        }
        for owner in 0..2 {
            for note in points(view.notes[owner]) {
                inputs.push(features.note_input(owner != viewer, note) as u16);
            }
        }
    }

    /// Moves the tables' entries at once, adds the network's gradient to `gradient`, and returns the squared error.
    /// `view` is the sample's, under any symmetry.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        sample: &BoardSample,
        view: &View,
        table_rate: f32,
        activity: &mut Activity,
        gradient: &mut [f32],
    ) -> f32 {
        let prediction = sigmoid(self.forward(view, &sample.listed, activity));
        let error = prediction - sample.target;
        let slope = 2.0 * error * prediction * (1.0 - prediction) * f32::from(view.scale) / FULL_SCALE as f32;
        if let Some(tables) = &mut self.tables {
            let anchors = self.features.anchors;
            let (anchor, along) = view.between(anchors);
            let late = along as f32 / LAST_PHASE as f32;
            let mut nudge = |entry: u32, step: f32| {
                let at = entry as usize * anchors + anchor;
                tables.weights[at] -= step * (1.0 - late);
                tables.weights[at + 1] -= step * late;
            };
            for &[holder, reverse] in &activity.entries {
                nudge(holder, table_rate * slope);
                if reverse != NO_ENTRY {
                    nudge(reverse, -SHARED_WITH_REVERSE * table_rate * slope);
                }
            }
        }
        if let Some(network) = &self.network {
            let [ours, theirs] = &activity.inputs;
            network.backward([ours, theirs], view.bucket(network.shape.buckets), slope, &activity.neurons, gradient);
        }
        error * error
    }
}
