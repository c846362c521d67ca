//! `zeka train` for chess and the lichess variants.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Context, anyhow, bail, ensure};

use super::train::Args;
use super::{CHESS_BLEND, show_losses};
use crate::chess::Variant;
use crate::chess::variants::Standard;
use crate::cli::{kinds, progress};
use crate::engine::eval::features::Layout;
use crate::engine::eval::{Evaluator, VariantNetwork, Weights};
use crate::learn::packed::PackedPosition;
use crate::learn::samples::{Extract, Samples};
use crate::learn::trainer::{Trainer, TrainingPosition, TrainingSchedule};
use crate::learn::variants::ChessVariant;
use crate::learn::{Model, plot};
use crate::support::files::{FileKind, Output, is_stream};
use crate::support::nnue::{Network, Shape};

const DEFAULT_HIDDEN: usize = 64;
const CHESS_SCHEDULE: TrainingSchedule =
    TrainingSchedule { epochs: 15, batch: 8_192, rate: 0.002, decay: 0.02, seed: 1 };

/// What differs between chess and a variant.
struct Course<'a, S> {
    id: &'a str,
    kind: FileKind,
    start: Option<&'a Network>,
    extract: &'a Extract<'a, S>,
    to_bytes: &'a dyn Fn(Network) -> Vec<u8>,
}

impl Args {
    pub(super) fn train_chess(&self) -> anyhow::Result<()> {
        ensure!(self.prior.is_none(), "--prior is for the lichess variants");
        let start = self.start(Standard::ID)?;
        self.train_network(&Course {
            id: Standard::ID,
            kind: kinds::NETWORK,
            start: start.as_ref().map(|start| &start.network),
            extract: &PackedPosition::of_game,
            to_bytes: &|network| network.to_bytes(),
        })
    }

    pub(super) fn train_variant(&self, variant: ChessVariant) -> anyhow::Result<()> {
        let start = self.start(variant.id)?;
        let embedded = || Weights::embedded(variant.id);
        let usual = start.as_ref().map_or_else(|| Some(embedded()), |start| start.prior.clone());
        let prior = self.prior.unwrap_or(usual.is_some()).then(|| usual.unwrap_or_else(embedded));
        let evaluator = prior.clone().map(|weights| Evaluator::Handwritten(Arc::new(weights)));
        self.train_network(&Course {
            id: variant.id,
            kind: kinds::VARIANT_NETWORK,
            start: start.as_ref().map(|start| &start.network),
            extract: &|game, blend| (variant.scenes)(game, blend, evaluator.as_ref()),
            to_bytes: &|network| VariantNetwork { id: variant.id.to_owned(), prior: prior.clone(), network }.to_bytes(),
        })
    }

    /// The network of `--from`. One of chess can start any variant.
    fn start(&self, id: &str) -> anyhow::Result<Option<VariantNetwork>> {
        let Some(path) = &self.from else { return Ok(None) };
        Ok(Some(match Evaluator::from_file(path).map_err(anyhow::Error::msg)? {
            Evaluator::Network(own) => VariantNetwork { id: id.to_owned(), prior: None, network: own.network.clone() },
            Evaluator::VariantNetwork(start) => {
                start.check_variant(id).map_err(|reason| anyhow!("cannot start from {path}: {reason}"))?;
                Arc::unwrap_or_clone(start)
            }
            _ => bail!("{path} holds hand-written weights, not a network"),
        }))
    }

    fn beside_output(&self, ending: &str) -> PathBuf {
        let mut name = self.output.clone().into_os_string();
        name.push(ending);
        name.into()
    }

    /// The layout and the shape of `start`, or the smallest, with what the flags change.
    fn chess_shape(&self, id: &str, start: Option<(Layout, Shape)>) -> anyhow::Result<(Layout, Shape)> {
        let layout = Layout {
            king_buckets: self.king_buckets.map(usize::from).or(start.map(|(old, _)| old.king_buckets)).unwrap_or(1),
            has_motifs: id == Standard::ID && self.motifs.unwrap_or(start.is_some_and(|(old, _)| old.has_motifs)),
        };
        let shape = Shape {
            inputs: layout.inputs(),
            hidden: self.hidden.or(start.map(|(_, old)| old.hidden)).unwrap_or(DEFAULT_HIDDEN),
            buckets: self.buckets.or(start.map(|(_, old)| old.buckets)).unwrap_or(1),
        };
        ensure!(Layout::of(shape.inputs).is_some(), "--king-buckets needs 1, 2, 4 or 8");
        ensure!(shape.is_valid(), "--hidden needs a multiple of 32 up to {}, and --buckets 1 to 32", Shape::MAX_HIDDEN);
        Ok((layout, shape))
    }

    fn first_chess_model(&self, id: &str, start: Option<&Network>) -> anyhow::Result<Model> {
        let (Some(path), Some(network)) = (&self.from, start) else {
            return Ok(Model::random(self.chess_shape(id, None)?.1, self.seed));
        };
        let old = network.shape();
        let old_layout = Layout::of(old.inputs).expect("reading it has checked its inputs");
        let (layout, shape) = self.chess_shape(id, Some((old_layout, old)))?;
        ensure!(
            shape.buckets.is_multiple_of(old.buckets),
            "{path} has {} buckets, and --buckets must be a multiple",
            old.buckets
        );
        ensure!(
            layout.king_buckets >= old_layout.king_buckets,
            "{path} has more king buckets, and --king-buckets cannot join them"
        );
        ensure!(shape.hidden >= old.hidden, "{path} has {} neurons, and --hidden cannot narrow it", old.hidden);
        Ok(Model::from_network(network).widened(shape, &|input| layout.counterpart(input, old_layout), self.seed))
    }

    fn train_network<S: TrainingPosition + Hash>(&self, course: &Course<'_, S>) -> anyhow::Result<()> {
        ensure!(!is_stream(&self.output), "--output must be a plain file, since two more are written beside it");
        ensure!(self.patterns.is_none(), "--patterns is for the board games");
        let inputs = self.data.inputs(self.from.as_deref());
        let output = Output::claim(&self.output, course.kind, &inputs)?;
        let checkpoint = Output::claim(&self.beside_output(".checkpoint"), kinds::CHECKPOINT, &inputs)?;
        let picture = Output::claim(&self.beside_output(".svg"), kinds::LOSS_PLOT, &inputs)?;
        let model = self.first_chess_model(course.id, course.start)?;
        let mut samples = self.data.load(course.id, CHESS_BLEND, course.extract)?;
        let schedule = self.schedule(CHESS_SCHEDULE);
        let pool = self.thread_pool()?;
        let mut trainer =
            pool.install(|| resume(checkpoint.path(), model, &mut samples, &schedule)).with_context(|| {
                format!("cannot resume from {} (delete it to start afresh)", checkpoint.path().display())
            })?;
        let epochs_left = schedule.epochs.saturating_sub(trainer.losses.len());
        let bar = progress::bar((epochs_left * samples.training.len()) as u64);
        let on_batch = |count: usize| bar.inc(count as u64);
        for _ in 0..epochs_left {
            let losses = pool.install(|| trainer.epoch(&mut samples.training, &samples.held_out, &schedule, &on_batch));
            checkpoint.save(&trainer.to_checkpoint())?;
            picture.save(plot::svg(&trainer.losses).as_bytes())?;
            bar.suspend(|| show_losses("epoch", trainer.losses.len(), losses))?;
        }
        bar.finish_and_clear();
        output.save(&(course.to_bytes)(trainer.model.to_network()))?;
        Ok(fs::remove_file(checkpoint.path())?)
    }
}

/// The run in the checkpoint if there is one, which must be the very run that starts from `model`.
fn resume<S: TrainingPosition + Hash>(
    checkpoint: &Path,
    model: Model,
    samples: &mut Samples<S>,
    schedule: &TrainingSchedule,
) -> anyhow::Result<Trainer> {
    let mut fresh = Trainer::new(model);
    fresh.identity = Some(fresh.run_identity(&samples.training, schedule));
    let mut saved = match fs::read(checkpoint) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(fresh),
        bytes => Trainer::from_checkpoint(&bytes?)?,
    };
    ensure!(saved.model.shape() == fresh.model.shape(), "it holds a network of another shape");
    let is_same_run = match (saved.identity, saved.losses.last()) {
        // Version 1 has no identity, but its last loss recurs only on the same games and targets.
        (None, Some(last)) => (saved.loss(&samples.held_out) / last.held_out - 1.0).abs() < 1e-4,
        (known, _) => known == fresh.identity,
    };
    ensure!(is_same_run && saved.losses.len() <= schedule.epochs, "it is from a run with other games or settings");
    progress::note(format_args!("resuming after epoch {}", saved.losses.len()));
    saved.repeat_shuffles(&mut samples.training, schedule);
    saved.identity = fresh.identity;
    Ok(saved)
}
