//! Trains a game's network on its own games, round after round, from random weights or an earlier network.

use std::marker::PhantomData;
use std::path::PathBuf;

use arrayvec::ArrayVec;
use clap::builder::RangedU64ValueParser;
use zeka::boards::kit::{Bitboard, Board, Learned, bit, points};
use zeka::boards::search::AlphaBeta;
use zeka::game::limits::{Limits, Signals};
use zeka::game::settings::Settings;
use zeka::game::{Game, Record, Search, Searcher, Side};
use zeka::learn::trainer::{Losses, Sample, Schedule, Trainer};
use zeka::learn::{Example, Model};
use zeka::support::files::write_atomically;
use zeka::support::nnue::{CENTIPAWNS_PER_LOGIT, Network};

use crate::pupil::Pupil;

/// A game opens with up to this many random moves.
const OPENING_PLIES: usize = 12;
/// After that, one move in so many is random.
const EXPLORATION: u32 = 30;
/// A score of this ends a game, unless it is the one in [`PLAYED_OUT`] that goes on: close positions teach more.
const DECISIVE: i32 = 900;
const PLAYED_OUT: u32 = 12;
/// A game that drags on is cut off here.
const MOST_PLIES: usize = 80;
/// The share of a position's target that comes from the next position's. Its own score has the rest.
const FORESIGHT: f32 = 0.7;
/// A round trains on its own games and those of the rounds before, so many in all.
const WINDOW: usize = 6;

#[derive(clap::Args)]
pub struct Course {
    /// Where the network is written after each round
    #[arg(long)]
    output: PathBuf,
    /// The network to go on from [default: random weights]
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 10)]
    rounds: usize,
    /// New positions in each round
    #[arg(long, default_value_t = 250_000, value_parser = RangedU64ValueParser::<usize>::new().range(100..))]
    positions: usize,
    /// Nodes for each move
    #[arg(long, default_value_t = 400)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy)]
struct Lesson<G> {
    pieces: [Bitboard; 2],
    /// The mover's expected share of the point.
    target: f32,
    game: PhantomData<G>,
}

impl<G: Learned> Lesson<G> {
    /// The same under one of the eight symmetries of a square board.
    fn turned(self, map: u8) -> Self {
        let image = |point| {
            let ((file, rank), last) = (G::GRID.place(point), G::GRID.files - 1);
            let (x, y) = (if map & 1 == 0 { file } else { last - file }, if map & 2 == 0 { rank } else { last - rank });
            bit(G::GRID.point(if map & 4 == 0 { (x, y) } else { (y, x) }).expect("a square board"))
        };
        Lesson { pieces: self.pieces.map(|set| points(set).map(image).sum()), ..self }
    }
}

impl<G: Learned> Sample for Lesson<G> {
    const INPUTS: usize = G::SHAPE.inputs;

    #[inline(always)]
    fn example(&self, _buckets: usize) -> Example {
        let board = Board::new(self.pieces[0], self.pieces[1], Side::White);
        let mut features = [ArrayVec::new(), ArrayVec::new()];
        G::inputs(board, |own, other| {
            features[0].push(own as u16);
            features[1].push(other as u16);
        });
        Example { features, bucket: G::bucket(board), target: self.target }
    }
}

pub fn run<G: Learned>(course: &Course) -> anyhow::Result<()> {
    let mut model = match &course.from {
        Some(path) => Model::from_network(&Network::from_bytes(&std::fs::read(path)?)?),
        None => Model::random(G::SHAPE, course.seed),
    };
    anyhow::ensure!(model.shape() == G::SHAPE, "that network is for another game");
    let (mut engine, mut random) = (AlphaBeta::<Pupil<G>>::default(), fastrand::Rng::with_seed(course.seed));
    engine.configure(&Settings { hash_mb: 1, ..Settings::default() });
    let mut lessons: Vec<Lesson<G>> = Vec::new();
    for round in 1..=course.rounds {
        let start = Pupil { network: Some(Box::leak(Box::new(model.to_network()))), ..Pupil::<G>::start() };
        let mut fresh = Vec::new();
        while fresh.len() < course.positions {
            play(start, course.nodes, &mut engine, &mut random, &mut fresh);
        }
        let held_out = fresh.split_off(fresh.len() - fresh.len() / 32);
        lessons.extend(fresh);
        lessons.drain(..lessons.len().saturating_sub(WINDOW * course.positions));
        let schedule = Schedule { epochs: 3, batch: 1024, rate: 0.004, decay: 0.01, seed: random.u64(..) };
        let mut trainer = Trainer::new(model);
        for _ in 0..schedule.epochs {
            let mut turned: Vec<_> = lessons.iter().map(|lesson| lesson.turned(random.u8(..8))).collect();
            trainer.epoch(&mut turned, &held_out, &schedule, |_| {});
        }
        let Losses { training, held_out } = trainer.losses[schedule.epochs - 1];
        eprintln!("round {round}: loss {training:.5}, held out {held_out:.5}");
        model = trainer.model;
        write_atomically(&course.output, |file| file.write_all(&model.to_network().to_bytes()))?;
    }
    Ok(())
}

/// Plays one game, and appends its calm positions.
fn play<G: Learned>(
    start: Pupil<G>,
    nodes: u64,
    engine: &mut AlphaBeta<Pupil<G>>,
    random: &mut fastrand::Rng,
    lessons: &mut Vec<Lesson<G>>,
) {
    let (mut record, opening) = (Record::new(start), random.usize(1..=OPENING_PLIES));
    // Each searched position, White's expected points by its score, and whether the best move was then played.
    let mut searched: Vec<(G, f32, bool)> = Vec::new();
    let for_white = |side: Side, points: f32| side.pick(points, 1.0 - points);
    let is_played_out = random.u32(..PLAYED_OUT) == 0;
    while record.outcome().is_none() && record.past().len() < MOST_PLIES {
        let (position, moves) = (record.position().position, record.position().legal_moves());
        let any = moves[random.usize(..moves.len())];
        if record.past().len() < opening || moves.len() == 1 {
            record.play(any);
            continue;
        }
        let (limits, signals) = (&Limits::nodes(nodes), &Signals::start());
        let best = engine.think(&Search { record: &record, root_moves: &moves, limits, signals }, &mut |_| {});
        let mv = if random.u32(..EXPLORATION) == 0 { any } else { best.line[0] };
        let points = 1.0 / (1.0 + (-best.score.to_value() as f32 / CENTIPAWNS_PER_LOGIT as f32).exp());
        searched.push((position, for_white(position.turn(), points), mv == best.line[0]));
        if !is_played_out && best.score.to_value().abs() >= DECISIVE {
            break;
        }
        record.play(mv);
    }
    let mut later = record.outcome().map(|outcome| outcome.winner.map_or(0.5, |winner| winner.pick(1.0, 0.0)));
    for (position, points, is_followed) in searched.into_iter().rev() {
        let blend = later.filter(|_| is_followed).map_or(points, |later| points + FORESIGHT * (later - points));
        later = Some(blend);
        if !position.is_forced() {
            let Board { own, enemy, turn, .. } = position.board();
            lessons.push(Lesson { pieces: [own, enemy], target: for_white(turn, blend), game: PhantomData });
        }
    }
}
