//! Counts the move sequences below each legal move, which is how a move generator's faults are found.
//!
//! `cargo run --release --no-default-features --example perft_divide -- DEPTH ['FEN']`

use std::error::Error;
use std::num::NonZeroU32;

use zeka::chess::Chess;
use zeka::game::Game;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let depth = arguments.next().and_then(|text| text.parse::<NonZeroU32>().ok());
    let depth = depth.ok_or("give a depth from 1, and a FEN if it is not the start")?;
    let position: Chess = match arguments.next() {
        Some(fen) => fen.parse()?,
        None => Chess::start(),
    };

    let mut total = 0;
    for mv in position.legal_moves() {
        let count = position.after(mv).perft(depth.get() - 1);
        println!("{} {count}", position.move_text(mv));
        total += count;
    }
    println!("\n{total}");
    Ok(())
}
