//! Plays a random game to its end, and prints it in SAN.
//!
//! `cargo run --no-default-features --example random_game`

use std::hash::{BuildHasher, RandomState};

use zeka::chess::Chess;
use zeka::game::{Game, Record, Side};

fn main() {
    // A randomly seeded hash of the position is dice enough, and needs no other crate.
    let dice = RandomState::new();
    let mut record = Record::new(Chess::start());
    let outcome = loop {
        if let Some(outcome) = record.outcome() {
            break outcome;
        }
        let position = record.position();
        let moves = position.legal_moves();
        let mv = moves[dice.hash_one((position, record.past().len())) as usize % moves.len()];
        if position.turn() == Side::White {
            print!("{}. ", position.move_number());
        }
        print!("{} ", position.notation(mv));
        record.play(mv);
    };
    println!("{}", outcome.score_text());
    println!("{:?} in {}", outcome.ending, record.position());
}
