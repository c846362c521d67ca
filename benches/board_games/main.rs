//! Speed and strength of the board games, each against a peer in the same run. `docs/games/strength.md` has the results.

mod duel;
mod players;
mod rhino;
mod speed;
mod uct;

use std::time::Duration;

use clap::{Parser, Subcommand};
use zeka::boards::alquerque::Alquerque;
use zeka::boards::conquer::Conquer;
use zeka::boards::corners::Corners;
use zeka::boards::fanorona::Fanorona;
use zeka::boards::five_path::FivePath;
use zeka::boards::four_stones::FourStones;
use zeka::boards::hexxagon::Hexxagon;
use zeka::boards::international_draughts::InternationalDraughts;
use zeka::boards::ko_no::KoNo;
use zeka::boards::mangala::Mangala;
use zeka::boards::morris::Morris;
use zeka::boards::petteia::Petteia;
use zeka::boards::reversi::{Othello, Reversi};
use zeka::boards::surakarta::Surakarta;
use zeka::boards::three_mens_morris::ThreeMensMorris;
use zeka::boards::trap::Trap;
use zeka::boards::turkish_draughts::TurkishDraughts;
use zeka::boards::victorious::Victorious;
use zeka::catalogue::{self, GameInfo};
use zeka::game::Game;

use duel::Duel;
use players::{Player, RandomMover, Zeka};

type NewUct = fn(Duration) -> Box<dyn Player>;

const fn game<G: Game>(id: &'static str) -> (&'static str, NewUct) {
    (id, |time| Box::new(uct::Uct::<G>::new(time)))
}

/// The 18 games of the school handout, and Othello.
const GAMES: [(&str, NewUct); 19] = [
    game::<TurkishDraughts>("turkish-draughts"),
    game::<InternationalDraughts>("international-draughts"),
    game::<Corners>("corners"),
    game::<Morris>("nine-mens-morris"),
    game::<ThreeMensMorris>("three-mens-morris"),
    game::<FourStones>("four-stones"),
    game::<Alquerque>("alquerque"),
    game::<KoNo>("ko-no"),
    game::<FivePath>("five-path"),
    game::<Surakarta>("surakarta"),
    game::<Petteia>("petteia"),
    game::<Conquer>("conquer"),
    game::<Reversi>("reversi"),
    game::<Fanorona>("fanorona"),
    game::<Hexxagon>("hexxagon"),
    game::<Trap>("trap"),
    game::<Victorious>("victorious"),
    game::<Mangala>("mangala"),
    game::<Othello>("othello"),
];
const SCHOOL_GAMES: usize = 18;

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
    /// Matches against a random mover
    Random(Matches),
    /// Matches against UCT with ten times the time
    Uct(Matches),
    /// An Othello match against GRhino searching four plies
    Rhino {
        /// The path of gtp-rhino
        #[arg(long, default_value = "gtp-rhino")]
        program: String,
        #[command(flatten)]
        options: MatchOptions,
    },
}

#[derive(clap::Args)]
struct Matches {
    /// The games to play [default: the 18]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(GAMES.map(|(id, _)| id)))]
    ids: Vec<String>,
    #[command(flatten)]
    options: MatchOptions,
}

#[derive(clap::Args)]
struct MatchOptions {
    /// Games in each match [default: 20 for random, 60 for uct, 100 for rhino]
    #[arg(long)]
    games: Option<usize>,
    /// zeka's processor time for a move, in milliseconds [default: 20, and 100 for rhino]
    #[arg(long)]
    ms: Option<f64>,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print each game's result, ending and moves
    #[arg(long)]
    log: bool,
}

impl MatchOptions {
    fn time(&self, usual_ms: f64) -> Duration {
        Duration::from_secs_f64(self.ms.unwrap_or(usual_ms) / 1000.0)
    }

    fn duel(&self, entry: &'static GameInfo, usual_games: usize, opening_plies: usize) -> Duel {
        Duel { entry, games: self.games.unwrap_or(usual_games), opening_plies, seed: self.seed, logs: self.log }
    }
}

impl Matches {
    fn play(
        &self,
        usual_games: usize,
        opening_plies: usize,
        opponent: impl Fn(&'static GameInfo, NewUct) -> Box<dyn Player>,
    ) {
        let time = self.options.time(20.0);
        println!("{}", duel::HEADER);
        for (index, (id, new_uct)) in GAMES.into_iter().enumerate() {
            let is_wanted =
                if self.ids.is_empty() { index < SCHOOL_GAMES } else { self.ids.iter().any(|wanted| wanted == id) };
            if is_wanted {
                let entry = entry(id);
                let duel = self.options.duel(entry, usual_games, opening_plies);
                duel.play(&mut Zeka::new(entry, time), &mut *opponent(entry, new_uct));
            }
        }
    }
}

fn entry(id: &str) -> &'static GameInfo {
    catalogue::find(id).expect("a registered game")
}

fn main() -> anyhow::Result<()> {
    let cli = Cli::parse();
    match cli.command {
        None if !cli.bench => {}
        None | Some(Command::Speed) => speed::run(),
        Some(Command::Random(matches)) => matches.play(20, 0, |entry, _| Box::new(RandomMover::new(entry))),
        Some(Command::Uct(matches)) => matches.play(60, 2, |_, new_uct| new_uct(10 * matches.options.time(20.0))),
        Some(Command::Rhino { program, options }) => {
            let othello = entry("othello");
            let mut rhino = rhino::Rhino::start(&program)?;
            println!("{}", duel::HEADER);
            options.duel(othello, 100, 6).play(&mut Zeka::new(othello, options.time(100.0)), &mut rhino);
        }
    }
    Ok(())
}
