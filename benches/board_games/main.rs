//! Speed and strength of the board games, each against a peer in the same run. `docs/games/strength.md` has the results.

mod duel;
mod fit;
mod learn;
mod players;
mod pupil;
mod rhino;
mod speed;
mod uct;

use std::time::Duration;

use clap::{Parser, Subcommand};
use zeka::boards::conquer::Conquer;
use zeka::boards::corners::Corners;
use zeka::boards::draughts::{Alquerque, Draughts, International, Turkish};
use zeka::boards::fanorona::Fanorona;
use zeka::boards::five_path::FivePath;
use zeka::boards::four_stones::FourStones;
use zeka::boards::hexxagon::Hexxagon;
use zeka::boards::ko_no::KoNo;
use zeka::boards::mangala::Mangala;
use zeka::boards::morris::Morris;
use zeka::boards::petteia::Petteia;
use zeka::boards::reversi::{Othello, Reversi};
use zeka::boards::surakarta::Surakarta;
use zeka::boards::three_mens_morris::ThreeMensMorris;
use zeka::boards::trap::Trap;
use zeka::boards::victorious::Victorious;
use zeka::catalogue::{self, Entry};
use zeka::game::Game;

use duel::Duel;
use players::{Player, RandomMover, Zeka};

type NewUct = fn(Duration) -> Box<dyn Player>;

const fn game<G: Game>(id: &'static str) -> (&'static str, NewUct) {
    (id, |time| Box::new(uct::Uct::<G>::new(time)))
}

/// The 18 games of the schools, and Othello.
const GAMES: [(&str, NewUct); 19] = [
    game::<Draughts<Turkish>>("turkish-draughts"),
    game::<Draughts<International>>("international-draughts"),
    game::<Corners<8, 3>>("corners"),
    game::<Morris<9>>("nine-mens-morris"),
    game::<ThreeMensMorris>("three-mens-morris"),
    game::<FourStones>("four-stones"),
    game::<Draughts<Alquerque>>("alquerque"),
    game::<KoNo<5>>("ko-no"),
    game::<FivePath<false>>("five-path"),
    game::<Surakarta>("surakarta"),
    game::<Petteia<8>>("petteia"),
    game::<Conquer<8>>("conquer"),
    game::<Reversi<8>>("reversi"),
    game::<Fanorona<9, 5>>("fanorona"),
    game::<Hexxagon<58>>("hexxagon"),
    game::<Trap<8, 8>>("trap"),
    game::<Victorious<7, 8>>("victorious"),
    game::<Mangala<6, 4>>("mangala"),
    game::<Othello<8>>("othello"),
];
const SCHOOL_GAMES: usize = 18;

type Fit = fn(usize, u64);

const FITTED: [(&str, Fit); 5] = [
    ("turkish-draughts", fit::run::<Draughts<Turkish>>),
    ("international-draughts", fit::run::<Draughts<International>>),
    ("reversi-6x6", fit::run::<Reversi<6>>),
    ("othello", fit::run::<Othello<8>>),
    ("mangala", fit::run::<Mangala<6, 4>>),
];

type Learn = fn(&learn::Course) -> anyhow::Result<()>;

const LEARNED: [(&str, Learn); 2] =
    [("alquerque", learn::run::<Draughts<Alquerque>>), ("reversi", learn::run::<Reversi<8>>)];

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
        terms: Terms,
    },
    /// New weights for an evaluation, from self-play
    Fit {
        #[arg(value_parser = clap::builder::PossibleValuesParser::new(FITTED.map(|(id, _)| id)))]
        id: String,
        #[arg(long, default_value = "2000")]
        games: std::num::NonZeroUsize,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// A new network for an evaluation, from self-play
    Learn {
        #[arg(value_parser = clap::builder::PossibleValuesParser::new(LEARNED.map(|(id, _)| id)))]
        id: String,
        #[command(flatten)]
        course: learn::Course,
    },
}

#[derive(clap::Args)]
struct Matches {
    /// The games to play [default: the 18]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(GAMES.map(|(id, _)| id)))]
    ids: Vec<String>,
    #[command(flatten)]
    terms: Terms,
}

#[derive(clap::Args)]
struct Terms {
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

impl Terms {
    fn time(&self, usual_ms: f64) -> Duration {
        Duration::from_secs_f64(self.ms.unwrap_or(usual_ms) / 1000.0)
    }

    fn duel(&self, entry: &'static Entry, usual_games: usize, opening_plies: usize) -> Duel {
        Duel { entry, games: self.games.unwrap_or(usual_games), opening_plies, seed: self.seed, logs: self.log }
    }
}

impl Matches {
    fn play(
        &self,
        usual_games: usize,
        opening_plies: usize,
        opponent: impl Fn(&'static Entry, NewUct) -> Box<dyn Player>,
    ) {
        let time = self.terms.time(20.0);
        println!("{}", duel::HEADER);
        for (index, (id, new_uct)) in GAMES.into_iter().enumerate() {
            if if self.ids.is_empty() { index < SCHOOL_GAMES } else { self.ids.iter().any(|wanted| wanted == id) } {
                let entry = entry(id);
                self.terms
                    .duel(entry, usual_games, opening_plies)
                    .play(&mut Zeka::new(entry, time), &mut *opponent(entry, new_uct));
            }
        }
    }
}

fn entry(id: &str) -> &'static Entry {
    catalogue::find(id).expect("a registered game")
}

fn main() -> anyhow::Result<()> {
    let cli = Cli::parse();
    match cli.command {
        None if !cli.bench => {}
        None | Some(Command::Speed) => speed::run(),
        Some(Command::Random(matches)) => matches.play(20, 0, |entry, _| Box::new(RandomMover::new(entry))),
        Some(Command::Uct(matches)) => matches.play(60, 2, |_, new_uct| new_uct(10 * matches.terms.time(20.0))),
        Some(Command::Fit { id, games, seed }) => {
            FITTED.iter().filter(|(known, _)| *known == id).for_each(|(_, fit)| fit(games.get(), seed));
        }
        Some(Command::Learn { id, course }) => {
            LEARNED.iter().filter(|(known, _)| *known == id).try_for_each(|(_, learn)| learn(&course))?;
        }
        Some(Command::Rhino { program, terms }) => {
            let (othello, mut rhino) = (entry("othello"), rhino::Rhino::start(&program)?);
            println!("{}", duel::HEADER);
            terms.duel(othello, 100, 6).play(&mut Zeka::new(othello, terms.time(100.0)), &mut rhino);
        }
    }
    Ok(())
}
