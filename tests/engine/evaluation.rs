//! Every way of computing an evaluation gives the same one.

use std::collections::HashSet;
use std::sync::Arc;

use pretty_assertions::assert_eq;
use zeka::chess::variants::*;
use zeka::chess::{Chess, Position, chess960_fen};
use zeka::engine::eval::features::Layout;
use zeka::engine::eval::scene::Scene;
use zeka::engine::eval::{ChessNetwork, Evaluator, Tracker, features};
use zeka::game::settings::Evaluation;
use zeka::game::{Game, Side};
use zeka::learn::Model;
use zeka::learn::packed::PackedPosition;
use zeka::learn::scene_sample::SceneSample;
use zeka::learn::trainer::TrainingPosition;
use zeka::support::cpu::{Avx2, Cpu, Portable};
use zeka::support::nnue::{BYTE_UNIT, CENTIPAWNS_PER_LOGIT, Network, Shape};

use crate::random_game;

/// Its weights are up to `reach` times what 1 in a byte stands for.
fn random_network(reach: i16) -> Evaluator {
    let mut rng = fastrand::Rng::with_seed(2);
    let shape = Shape { inputs: Layout { king_buckets: 8, has_motifs: true }.inputs(), hidden: 160, buckets: 8 };
    let network = Network::new(shape, std::iter::repeat_with(|| BYTE_UNIT * rng.i16(-reach..=reach)));
    Evaluator::Network(Arc::new(ChessNetwork::new(network).unwrap()))
}

fn check_incremental(cpu: impl Cpu, evaluator: &Evaluator) {
    for seed in 0..60 {
        let game = random_game(Chess::from_fen(&chess960_fen(seed * 16, seed * 7)).unwrap(), seed.into());
        let mut tracker = Tracker::new(evaluator);
        tracker.make_room(game.len());
        for (ply, (position, mv)) in game.iter().enumerate() {
            // Skipped plies leave the accumulators behind, as in a search.
            if ply % (1 + seed as usize % 4) == 0 {
                assert_eq!(tracker.evaluate(cpu, position, ply), evaluator.evaluate(position), "{}", position.fen());
                for &other in position.legal_moves().iter().filter(|mv| mv.is_castle() || mv.is_en_passant()) {
                    tracker.note_move(position, other, ply);
                    let next = position.after(other);
                    assert_eq!(tracker.evaluate(cpu, &next, ply + 1), evaluator.evaluate(&next), "{}", next.fen());
                }
            }
            tracker.note_move(position, *mv, ply);
        }
    }
}

#[test]
fn incremental_and_fresh_evaluations_agree_on_every_processor() {
    let embedded = [Evaluation::Best, Evaluation::Handwritten].map(Evaluator::embedded::<Standard>);
    for evaluator in embedded.iter().chain([&random_network(20)]) {
        check_incremental(Portable, evaluator);
        match Avx2::detect() {
            Some(avx2) => check_incremental(avx2, evaluator),
            None => eprintln!("skipped: this processor has no AVX2"),
        }
    }
}

#[test]
fn the_trainer_and_the_engine_give_a_network_the_same_inputs() {
    // No sum of so small weights saturates.
    let evaluator = random_network(4);
    let Evaluator::Network(own) = &evaluator else { unreachable!() };
    let model = Model::from_network(&own.network);
    let positions = (0..20).flat_map(|seed| random_game(Chess::start(), seed)).map(|(position, _)| position);
    // Rules overrule the network in some sparser endings.
    let is_plain = |position: &Chess| {
        position.board().occupied().len() > 8
            && Side::BOTH.iter().all(|&side| position.board().side(side).has_several())
    };
    for position in positions.filter(is_plain) {
        let logit = model.logit(&PackedPosition::new(&position, 0.0).example(model.shape()));
        let value = evaluator.evaluate(&position);
        assert!((logit * CENTIPAWNS_PER_LOGIT as f32 - value as f32).abs() < 1.5, "{}: {value}", position.fen());
    }
}

/// The embedded network, updated along games, computed afresh, and as the trainer computes it.
fn check_variant_network<V: Variant>() {
    let evaluator = Evaluator::embedded::<V>(Evaluation::Best);
    let Evaluator::VariantNetwork(own) = &evaluator else { panic!("{} has no network", V::ID) };
    let prior = own.prior.clone().map(|weights| Evaluator::Handwritten(Arc::new(weights)));
    let model = Model::from_network(&own.network);
    let mut tracker = Tracker::new(&evaluator);
    for (position, _) in (0..10).flat_map(|seed| random_game(Position::<V>::start(), seed)) {
        let value = match Avx2::detect() {
            Some(avx2) => tracker.evaluate(avx2, &position, 0),
            None => tracker.evaluate(Portable, &position, 0),
        };
        assert_eq!(value, evaluator.evaluate(&position), "{}", position.fen());
        let sample = SceneSample::new(Scene::of(&position), prior.as_ref().map_or(0, |p| p.evaluate(&position)), 0.0);
        let due = model.logit(&sample.example(model.shape())) * CENTIPAWNS_PER_LOGIT as f32;
        assert!((due - value as f32).abs() < 1.5, "{}: {value}, {due}", position.fen());
    }
}

#[test]
fn a_variants_network_gives_one_value_however_it_is_computed() {
    check_variant_network::<ThreeCheck>();
    check_variant_network::<KingOfTheHill>();
    check_variant_network::<RacingKings>();
    check_variant_network::<Horde>();
    check_variant_network::<Atomic>();
    check_variant_network::<Giveaway>();
    check_variant_network::<Crazyhouse>();
}

#[test]
fn a_network_sees_the_pocket_and_the_checks() {
    fn inputs<V: Variant>(fen: &str) -> Vec<u16> {
        let sample = SceneSample::new(Scene::of(&Position::<V>::from_fen(fen).unwrap()), 0, 0.0);
        sample.example(Shape { inputs: features::INPUTS, hidden: 32, buckets: 1 }).features[0].to_vec()
    }
    let pockets = ["", "P", "PP", "p", "N", "B", "R", "Q", "q"];
    let pockets = pockets.map(|pocket| inputs::<Crazyhouse>(&format!("4k3/8/8/8/8/8/8/4K3[{pocket}] w - - 0 1")));
    let checks =
        ["3+3", "2+3", "1+3", "3+2"].map(|left| inputs::<ThreeCheck>(&format!("4k3/8/8/8/8/8/8/4K3 w - - {left}")));
    assert_eq!([&pockets[..], &checks[..]].map(|all| all.iter().collect::<HashSet<_>>().len()), [9, 4]);
}

/// The same position with the colours exchanged. It keeps no rights or counters, which no evaluation reads.
fn mirrored<V: Variant>(position: &Position<V>) -> Position<V> {
    let fen = position.fen();
    let fields: Vec<_> = fen.split(' ').collect();
    let swap_case = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let placement: String = fields[0].chars().map(swap_case).collect();
    let (board, pocket) = placement.split_at(placement.find('[').unwrap_or(placement.len()));
    let checks: String =
        fields.iter().filter(|field| field.contains('+')).flat_map(|field| field.chars().rev()).collect();
    let board = board.rsplit('/').collect::<Vec<_>>().join("/");
    let turn = position.turn().pick('b', 'w');
    Position::from_fen(&format!("{board}{pocket} {turn} - - {checks}")).unwrap()
}

fn check_colours<V: Variant>(kind: Evaluation) {
    let evaluator = Evaluator::embedded::<V>(kind);
    for (position, _) in (0..10).flat_map(|seed| random_game(Position::<V>::start(), seed)) {
        assert_eq!(evaluator.evaluate(&position), evaluator.evaluate(&mirrored(&position)), "{}", position.fen());
    }
}

#[test]
fn no_evaluation_prefers_a_colour() {
    for kind in [Evaluation::Best, Evaluation::Handwritten, Evaluation::Material] {
        check_colours::<Standard>(kind);
        check_colours::<ThreeCheck>(kind);
        check_colours::<KingOfTheHill>(kind);
        check_colours::<Atomic>(kind);
        check_colours::<Crazyhouse>(kind);
    }
}
