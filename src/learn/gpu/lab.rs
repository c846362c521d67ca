//! What a run keeps on the device: its networks by name, and the samples.

use std::collections::HashMap;

use anyhow::{Context, ensure};
use bytemuck::Pod;

use super::arguments::{self, Board, Label, OUTPUT_BUCKETS, Samples};
use super::cuda::Cuda;
use super::device::{Buffer, Device};
use super::emulator::Emulator;
use super::play::PlayMemory;
use super::train::TrainingMemory;
use crate::engine::eval::features::{INPUTS, MAX_KING_BUCKETS};
use crate::learn::Model;
use crate::support::nnue::{Network, Shape};
use crate::support::text::quoted;

#[derive(Clone, Copy, Debug)]
pub enum Machine {
    Gpu,
    Emulator,
}

/// A network in floats with the state of its training, and rounded for play.
pub(super) struct Pupil {
    pub weights: Buffer<f32>,
    pub gradient: Buffer<f32>,
    momenta: Buffer<f32>,
    velocities: Buffer<f32>,
    pub rounded: arguments::Network,
    /// The centipawns that stand for odds of e to 1.
    pub scale: f32,
}

impl Pupil {
    fn new(device: &dyn Device, shape: Shape) -> anyhow::Result<Pupil> {
        let floats = shape.weight_count();
        // The king buckets' shared gradient has moments of its own.
        let moments = floats + INPUTS * shape.hidden;
        Ok(Pupil {
            weights: Buffer::new(device, floats)?,
            gradient: Buffer::new(device, floats)?,
            momenta: Buffer::new(device, moments)?,
            velocities: Buffer::new(device, moments)?,
            rounded: arguments::Network {
                rows: Buffer::<i16>::new(device, shape.outputs_at())?.address,
                outputs: Buffer::<i16>::new(device, 2 * shape.buckets * shape.hidden)?.address,
                output_biases: Buffer::<f32>::new(device, shape.buckets)?.address,
            },
            scale: 0.0,
        })
    }

    pub fn model(&self) -> arguments::Model {
        arguments::Model {
            weights: self.weights.address,
            gradient: self.gradient.address,
            momenta: self.momenta.address,
            velocities: self.velocities.address,
            net: self.rounded,
        }
    }
}

pub struct Lab {
    pub(super) device: Box<dyn Device>,
    pub(super) shape: Shape,
    pub(super) pupils: HashMap<String, Pupil>,
    pub(super) rng: fastrand::Rng,
    pub(super) play_memory: PlayMemory,
    pub(super) training_memory: TrainingMemory,
    pub(super) samples: Samples,
    /// The samples made so far. The ring has the newest of them.
    pub(super) sample_count: u64,
    /// The newest samples, which are not trained on until more are played.
    pub(super) held_out: u64,
}

impl Lab {
    /// `hidden` is a multiple of 256. The samples get seven eighths of the free memory.
    pub fn open(machine: Machine, hidden: usize, seed: u64) -> anyhow::Result<Lab> {
        let device: Box<dyn Device> = match machine {
            Machine::Gpu => Box::new(Cuda::open(hidden)?),
            Machine::Emulator => Box::new(Emulator::open(hidden)?),
        };
        let play_memory = PlayMemory::new(&*device)?;
        let training_memory = TrainingMemory::new(&*device, hidden)?;
        let capacity = device.free_bytes()? / 8 * 7 / (size_of::<Board>() + size_of::<Label>());
        let samples = Samples {
            boards: Buffer::<Board>::new(&*device, capacity)?.address,
            labels: Buffer::<Label>::new(&*device, capacity)?.address,
            capacity: capacity as u64,
        };
        Ok(Lab {
            device,
            shape: Shape { inputs: MAX_KING_BUCKETS * INPUTS, hidden, buckets: OUTPUT_BUCKETS },
            pupils: HashMap::new(),
            rng: fastrand::Rng::with_seed(seed),
            play_memory,
            training_memory,
            samples,
            sample_count: 0,
            held_out: 0,
        })
    }

    pub fn description(&self) -> String {
        format!("{}, with room for {} million samples", self.device.name(), self.samples.capacity / 1_000_000)
    }

    pub(super) fn launch(&self, kernel: &str, arguments: &impl Pod) -> anyhow::Result<()> {
        self.device.launch(kernel, bytemuck::bytes_of(arguments))
    }

    pub(super) fn pupil(&self, name: &str) -> anyhow::Result<&Pupil> {
        self.pupils.get(name).with_context(|| format!("no network is named {}", quoted(name)))
    }

    /// Gives `name` random weights.
    pub fn create(&mut self, name: &str, scale: f32) -> anyhow::Result<()> {
        let one_bucket = Model::random(Shape { inputs: INPUTS, ..self.shape }, self.rng.u64(..));
        self.set(name, &one_bucket.widened(self.shape, INPUTS, 0), scale)
    }

    /// A narrower network gets new neurons, which have no say yet.
    pub fn load(&mut self, name: &str, network: &Network, scale: f32) -> anyhow::Result<()> {
        let Shape { hidden, buckets, .. } = network.shape();
        ensure!(hidden <= self.shape.hidden, "it has {hidden} neurons, and --hidden is {}", self.shape.hidden);
        ensure!(OUTPUT_BUCKETS.is_multiple_of(buckets), "its {buckets} output buckets do not divide {OUTPUT_BUCKETS}");
        let model = Model::from_network(network).widened(self.shape, INPUTS, self.rng.u64(..));
        self.set(name, &model, scale)
    }

    pub fn copy(&mut self, from: &str, to: &str) -> anyhow::Result<()> {
        let (device, original) = (&*self.device, self.pupil(from)?);
        let (momenta, velocities) = (original.momenta.read(device)?, original.velocities.read(device)?);
        self.set(to, &self.model(from)?, original.scale)?;
        self.pupil(to)?.momenta.write(&*self.device, &momenta)?;
        self.pupil(to)?.velocities.write(&*self.device, &velocities)
    }

    pub fn network(&self, name: &str) -> anyhow::Result<Network> {
        Ok(self.model(name)?.to_network())
    }

    fn model(&self, name: &str) -> anyhow::Result<Model> {
        Ok(Model { shape: self.shape, weights: self.pupil(name)?.weights.read(&*self.device)? })
    }

    fn set(&mut self, name: &str, model: &Model, scale: f32) -> anyhow::Result<()> {
        let device = &*self.device;
        let pupil = self.pupils.remove(name).map_or_else(|| Pupil::new(device, self.shape), Ok)?;
        pupil.weights.write(device, &model.weights)?;
        pupil.momenta.clear(device)?;
        pupil.velocities.clear(device)?;
        self.round(&pupil)?;
        self.pupils.insert(name.to_owned(), Pupil { scale, ..pupil });
        Ok(())
    }
}
