//! A variant's position as the trainer keeps it.

use arrayvec::ArrayVec;

use super::Example;
use super::trainer::TrainingPosition;
use crate::engine::eval::features;
use crate::engine::eval::scene::Scene;
use crate::game::score::Value;
use crate::support::nnue::{CENTIPAWNS_PER_LOGIT, Shape};

#[derive(Clone, Copy, Debug, Hash)]
pub struct SceneSample {
    scene: Scene,
    /// The centipawns to which the network adds.
    prior: i16,
    target: u16,
}

impl SceneSample {
    pub fn new(scene: Scene, prior: Value, target: f32) -> SceneSample {
        SceneSample { scene, prior: prior as i16, target: (target * f32::from(u16::MAX)) as u16 }
    }
}

impl TrainingPosition for SceneSample {
    #[inline(always)]
    fn example(&self, shape: Shape) -> Example {
        let scene = &self.scene;
        let mut features = [ArrayVec::new(), ArrayVec::new()];
        for (inputs, side) in features.iter_mut().zip([scene.turn, !scene.turn]) {
            let view = scene.view(side, shape.inputs / features::INPUTS);
            // No game from the start has as many inputs as there is room for.
            scene.for_each_input_beyond(&Scene::EMPTY, view, |input| _ = inputs.try_push(input as u16));
        }
        Example {
            features,
            bucket: features::bucket(scene.occupied(), shape.buckets),
            prior: f32::from(self.prior) / CENTIPAWNS_PER_LOGIT as f32,
            target: f32::from(self.target) / f32::from(u16::MAX),
        }
    }
}
