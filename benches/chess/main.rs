//! The parts of the chess engine, each over the bench positions.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use zeka::chess::variants::Standard;
use zeka::chess::{Chess, Move};
use zeka::engine::bench;
use zeka::engine::eval::{Evaluator, Tracker};
use zeka::game::Game;
use zeka::game::limits::Signals;
use zeka::game::settings::{Evaluation, Settings};
use zeka::support::cpu::{Avx2, Cpu, Portable};

const SEARCH_DEPTH: u32 = 8;

fn positions_with_moves() -> Vec<(Chess, Vec<Move>)> {
    bench::positions().map(|position| (position, position.legal_moves().to_vec())).collect()
}

fn move_count(positions: &[(Chess, Vec<Move>)]) -> Throughput {
    Throughput::Elements(positions.iter().map(|(_, moves)| moves.len() as u64).sum())
}

fn moves(criterion: &mut Criterion) {
    let positions = positions_with_moves();
    let mut group = criterion.benchmark_group("moves");
    group.throughput(move_count(&positions));
    group.bench_function("generate", |bencher| {
        bencher.iter(|| positions.iter().map(|(position, _)| black_box(&position.legal_moves()).len()).sum::<usize>());
    });
    group.bench_function("make", |bencher| {
        bencher.iter(|| {
            for (position, moves) in &positions {
                for &mv in moves {
                    black_box(position.after(mv));
                }
            }
        });
    });
}

/// Judges every child, as a search does: from its parent's accumulators.
fn evaluate_children(cpu: impl Cpu, tracker: &mut Tracker<'_>, position: &Chess, moves: &[Move]) {
    for &mv in moves {
        tracker.note_move(position, mv, 0);
        black_box(tracker.evaluate(cpu, &position.after(mv), 1));
    }
}

fn evaluation(criterion: &mut Criterion) {
    let positions = positions_with_moves();
    let mut group = criterion.benchmark_group("make and evaluate");
    group.throughput(move_count(&positions));
    for kind in [Evaluation::Material, Evaluation::Handwritten, Evaluation::Best] {
        let evaluator = Evaluator::embedded::<Standard>(kind);
        let at_root = |(position, _): &(Chess, _)| {
            let mut tracker = Tracker::new(&evaluator);
            tracker.make_room(1);
            tracker.evaluate(Portable, position, 0);
            tracker
        };
        let mut trackers: Vec<_> = positions.iter().map(at_root).collect();
        group.bench_function(format!("{kind:?}"), |bencher| {
            bencher.iter(|| {
                for (tracker, (position, moves)) in trackers.iter_mut().zip(&positions) {
                    match Avx2::detect() {
                        Some(avx2) => evaluate_children(avx2, tracker, position, moves),
                        None => evaluate_children(Portable, tracker, position, moves),
                    }
                }
            });
        });
    }
}

fn search(criterion: &mut Criterion) {
    let run = || bench::run(&Settings::default(), SEARCH_DEPTH, &Signals::start(), || {}).expect("nothing stops it");
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(run().nodes)).sample_size(10);
    group.bench_function("nodes", |bencher| bencher.iter_custom(|rounds| (0..rounds).map(|_| run().time).sum()));
}

criterion_group!(benches, moves, evaluation, search);
criterion_main!(benches);
