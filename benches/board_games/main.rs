//! Speed and strength of the board games, each against a peer in the same run. `docs/games/strength.md` has the results.

mod duel;
mod peer;
mod speed;

use clap::{Parser, Subcommand};
use zeka::learn::boards::learned;

use duel::Duel;

/// Tables make zeka perfect in these.
const PERFECT: [&str; 2] = ["three-mens-morris", "four-stones"];

#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Cargo passes this under `cargo bench` alone
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Perft against the kish crate, and every search against chess's (the default)
    Speed,
    /// Matches at equal time against a program that speaks UCI and has the option UCI_Variant
    Against {
        #[command(flatten)]
        duel: Duel,
        /// The games to play [default: those that zeka does not play perfectly]
        ids: Vec<String>,
    },
}

fn main() -> anyhow::Result<()> {
    let cli = Cli::parse();
    match cli.command {
        None if !cli.bench => {}
        None | Some(Command::Speed) => speed::run(),
        Some(Command::Against { duel, mut ids }) => {
            if ids.is_empty() {
                ids.extend(
                    learned().iter().map(|game| game.features.id).filter(|id| !PERFECT.contains(id)).map(str::to_owned),
                );
            }
            println!("{}", duel::HEADER);
            for id in ids {
                println!("{}", duel.play(&id)?);
            }
        }
    }
    Ok(())
}
