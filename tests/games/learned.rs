//! The learned evaluations, as the search and the trainer compute them.

use zeka::boards::alquerque::Alquerque;
use zeka::boards::corners::Corners;
use zeka::boards::hexxagon::Hexxagon;
use zeka::boards::international_draughts::InternationalDraughts;
use zeka::boards::learned::{Accumulator, Evaluator};
use zeka::boards::mangala::Mangala;
use zeka::boards::morris::Morris;
use zeka::boards::reversi::{Othello, Reversi};
use zeka::boards::search::Strategy;
use zeka::boards::trap::Trap;
use zeka::boards::turkish_draughts::TurkishDraughts;
use zeka::boards::victorious::Victorious;
use zeka::learn::Model;
use zeka::learn::boards::{BoardModel, learned};

/// Positions from random games, of both sides and from start to end.
pub fn random_positions<G: Strategy>(count: usize) -> Vec<G> {
    let mut rng = fastrand::Rng::with_seed(1);
    let next = |position: &G| {
        let moves = position.legal_moves();
        Some(if moves.is_empty() || position.adjudge(0).is_some() {
            G::start()
        } else {
            position.after(moves[rng.usize(..moves.len())])
        })
    };
    std::iter::successors(Some(G::start()), next).take(count).collect()
}

fn assert_search_and_trainer_agree<G: Strategy>() {
    let features = G::start().features().unwrap();
    let evaluator = Evaluator::embedded(features);
    let weights = &evaluator.weights;
    let model = BoardModel::new(
        features,
        weights,
        !weights.tables.is_empty(),
        weights.network.as_ref().map(Model::from_network),
    );
    assert!(model.to_weights() == *weights, "{}", features.id);
    let mut accumulator = Accumulator::default();
    let mut learned = 0;
    for position in random_positions::<G>(400) {
        let view = position.view().unwrap();
        let value = evaluator.evaluate(&view, &[], &mut accumulator);
        assert_eq!(value, evaluator.evaluate(&view, &[], &mut Accumulator::default()), "{}", position.fen());
        let due = model.logit(&view) * features.logit as f32;
        assert!((value as f32 - due).abs() < 3.0 + features.logit as f32 / 100.0, "{}: {value}, {due}", position.fen());
        learned += usize::from((value - view.prior).abs() > features.logit / 10);
    }
    assert!(learned > 100, "{}", features.id);
}

#[test]
fn the_search_computes_what_the_trainer_has_learned() {
    assert_search_and_trainer_agree::<InternationalDraughts>();
    assert_search_and_trainer_agree::<TurkishDraughts>();
    assert_search_and_trainer_agree::<Othello>();
    assert_search_and_trainer_agree::<Reversi>();
    assert_search_and_trainer_agree::<Alquerque>();
    assert_search_and_trainer_agree::<Corners>();
    assert_search_and_trainer_agree::<Hexxagon>();
    assert_search_and_trainer_agree::<Mangala>();
    assert_search_and_trainer_agree::<Morris>();
    assert_search_and_trainer_agree::<Trap>();
    assert_search_and_trainer_agree::<Victorious>();
}

#[test]
fn the_18_games_and_othello_have_weights_of_under_8_mb_in_all() {
    assert_eq!(learned().len(), 19);
    for game in learned() {
        let weights = &Evaluator::embedded(game.features).weights;
        assert!(weights.network.is_some() || !weights.tables.is_empty(), "{}", weights.id);
    }
    assert!(learned().iter().map(|game| game.features.embedded.len()).sum::<usize>() < 8_000_000);
}

#[test]
fn black_is_judged_as_white_is_on_the_board_turned_round() {
    let value = |fen: &str| {
        let view = <InternationalDraughts as zeka::game::Game>::from_fen(fen).unwrap().view().unwrap();
        Evaluator::embedded(<InternationalDraughts as zeka::game::Game>::start().features().unwrap()).evaluate(
            &view,
            &[],
            &mut Accumulator::default(),
        )
    };
    assert_eq!(value("W:W27,28,32,38,45,K47:B3,8,13,16,19,24"), value("B:B24,23,19,13,6,K4:W48,43,38,35,32,27"));
}
