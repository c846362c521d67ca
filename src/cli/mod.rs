//! The command line: the only code that touches standard input and output, or exit codes.

mod bench;
mod choices;
mod consulting;
mod engine;
mod games;
mod kinds;
mod learn;
mod matches;
mod merge;
mod perft;
mod pgn;
mod play;
mod progress;
mod rate;
mod serve;
mod solve;
mod suite;
mod variants;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::protocol::Dialect;

/// How a command that ran to its end came out. An `Err` in its place is bad usage or unreadable input: exit 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Exit 0.
    Done,
    /// What was checked is wrong: exit 1.
    Wrong,
}

#[derive(Parser)]
#[command(name = "zeka", version, about, args_conflicts_with_subcommands = true, after_help = include_str!("examples.txt"))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: engine::Args,
    /// Add the variants of a variants.ini
    // `variants::load` has taken it out by now: other arguments may name one of them.
    #[arg(long, global = true, value_name = "FILE")]
    variants: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Speak UCI, as zeka does when it is given no command
    Uci(engine::Args),
    /// Speak UGI, the protocol for any game
    Ugi(engine::Args),
    /// Play international draughts over the Hub protocol
    Hub,
    /// Play Othello for the GUI NBoard
    Nboard(engine::NboardArgs),
    Serve(serve::Args),
    Play(play::Args),
    Bench(bench::Args),
    Games(games::Args),
    Match(matches::Args),
    Merge(merge::Args),
    Suite(suite::Args),
    Rate(rate::Args),
    Perft(perft::Args),
    Pgn(pgn::Args),
    Solve(solve::Args),
    Datagen(learn::datagen::Args),
    Train(learn::train::Args),
    Tune(learn::tune::Args),
    Spsa(learn::spsa::Args),
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

fn run(cli: Cli) -> anyhow::Result<Verdict> {
    match cli.command.unwrap_or(Command::Uci(cli.engine)) {
        Command::Uci(args) => engine::run(args, Dialect::Uci),
        Command::Ugi(args) => engine::run(args, Dialect::Ugi),
        Command::Hub => {
            crate::protocol::hub::serve(io::stdin().lock(), io::stdout())?;
            Ok(Verdict::Done)
        }
        Command::Nboard(args) => engine::run_nboard(&args),
        Command::Serve(args) => serve::run(args),
        Command::Play(args) => play::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Games(args) => games::run(args),
        Command::Match(args) => matches::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Suite(args) => suite::run(&args),
        Command::Rate(args) => rate::run(&args),
        Command::Perft(args) => perft::run(args),
        Command::Pgn(args) => pgn::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Datagen(args) => learn::datagen::run(args),
        Command::Train(args) => learn::train::run(args),
        Command::Tune(args) => learn::tune::run(args),
        Command::Spsa(args) => learn::spsa::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "zeka", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Verdict::Done)
        }
    }
}

fn paths(files: &[PathBuf]) -> Vec<&Path> {
    files.iter().map(PathBuf::as_path).collect()
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn run_arguments() -> anyhow::Result<Verdict> {
    let arguments = variants::load(std::env::args_os())?;
    if let Some(args) = matches::Args::of_stand_in(&arguments) {
        matches::run(args)
    } else if let Some(script) = engine::Script::read(arguments.iter().skip(1).cloned()) {
        script.run()
    } else {
        run(Cli::parse_from(arguments))
    }
}

pub fn main() -> ExitCode {
    match run_arguments() {
        Ok(Verdict::Done) => ExitCode::SUCCESS,
        Ok(Verdict::Wrong) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            progress::note(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
