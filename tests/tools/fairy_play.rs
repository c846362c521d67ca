//! The fairy variants' search and their networks.

use pretty_assertions::assert_eq;
use zeka::boards::learned::{Accumulator, Evaluator, ListedInputs};
use zeka::boards::search::{AlphaBeta, Strategy};
use zeka::fairy::{self, Fairy, Move};
use zeka::game::limits::{Limits, Signals};
use zeka::game::report::Best;
use zeka::game::score::Score;
use zeka::game::settings::Settings;
use zeka::game::{Game, Record, Search, Searcher};

use crate::fairy::{random_game, start};

/// It checks that the line is legal.
pub fn search(position: &Fairy, limits: Limits) -> Best<Move> {
    let mut engine = AlphaBeta::for_game(position);
    assert_eq!(engine.configure(&Settings { hash_mb: 1, ..Settings::default() }).len(), 0);
    let (record, root_moves) = (&Record::new(*position), &position.legal_moves());
    let best = engine.think(&Search { record, root_moves, limits: &limits, signals: &Signals::start() }, &mut |_| {});
    best.line.iter().fold(*position, |position, &mv| {
        assert!(position.legal_moves().contains(&mv), "{}", position.fen());
        position.after(mv)
    });
    best
}

/// Whether the mover wins within so many moves, by trying them all.
fn wins_within(position: &Fairy, moves: i32) -> bool {
    let has_won = |end: &Fairy| end.is_over() && end.result().winner == Some(position.turn());
    let holds = |next: &Fairy| has_won(next) || (moves > 1 && !next.is_over() && wins_within(next, moves - 1));
    position.legal_moves().iter().map(|&mv| position.after(mv)).any(|next| match next.is_over() {
        true => has_won(&next),
        false => next.legal_moves().iter().all(|&reply| holds(&next.after(reply))),
    })
}

#[test]
fn the_wins_that_the_search_announces_are_those_that_trying_every_move_finds() {
    let mut wins = 0;
    for id in ["gardner", "losalamos", "extinction", "threekings", "5check", "knightmate", "shatranj"] {
        let positions = (0..12).flat_map(|seed| random_game(start(id), seed)).step_by(9);
        for position in positions.filter(|position| !position.is_over() && position.reversible_plies() < 50) {
            let is_won = wins_within(&position, 2);
            let score = search(&position, Limits { mate: Some(2), ..Limits::default() }).score;
            assert_eq!(matches!(score, Score::Mate(1 | 2)), is_won, "{id}: {}, {score}", position.fen());
            let score = search(&position, Limits::depth(4)).score;
            assert!(is_won || !matches!(score, Score::Mate(1 | 2)), "{id}: {}, {score}", position.fen());
            wins += usize::from(is_won);
        }
    }
    assert!(wins > 30, "{wins}");
}

#[test]
fn a_search_by_nodes_repeats_exactly_in_every_variant() {
    for variant in fairy::built_in() {
        for position in random_game(variant.start(), 3).step_by(50).filter(|position| !position.is_over()) {
            let best = search(&position, Limits::nodes(2_000));
            assert!(best.nodes <= 2_000 && best == search(&position, Limits::nodes(2_000)), "{}", position.fen());
        }
    }
}

#[test]
fn an_embedded_network_judges_a_position_and_its_mirror_image_nearly_alike() {
    let value = |position: &Fairy| {
        let mut listed = ListedInputs::new();
        let view = position.view_and_list(&mut listed).unwrap();
        let evaluator = Evaluator::embedded(position.features().unwrap());
        evaluator.evaluate(&view, &listed, &mut Accumulator::default()) - position.evaluate()
    };
    let (mut size, mut difference) = (0, 0);
    for id in ["makruk", "shatranj", "losalamos"] {
        for position in (0..4).flat_map(|seed| random_game(start(id), seed).take(40)) {
            let fen = position.fen();
            let (board, rest) = fen.split_once(' ').unwrap();
            let ranks: Vec<String> = board.split('/').map(|rank| rank.chars().rev().collect()).collect();
            let image = position.with_fen(&format!("{} {rest}", ranks.join("/")), &mut Vec::new()).unwrap();
            size += value(&position).abs();
            difference += (value(&position) - value(&image)).abs();
        }
    }
    assert!(size > 480 * 20 && 3 * difference < size, "{difference} in {size}");
}
