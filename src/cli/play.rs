//! `zeka play`.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::anyhow;
use clap::ValueEnum;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Editor};

use super::choices::{Language, RuleSet};
use super::{Verdict, progress};
use crate::catalogue;
use crate::game::Side;
use crate::game::messages::{Lang, Text};
use crate::play::terminal::{Flow, PlayClock, Terminal, TerminalSetup};
use crate::play::{LiveGame, OpponentLevel};
use crate::records::notation::Notation;
use crate::records::read::MAX_LINE_BYTES;
use crate::support::encoding;

/// Play any game in the terminal, against zeka or a friend
#[derive(clap::Args)]
#[command(after_help = "In the game, 'help' lists the commands and Tab completes a move.")]
pub struct Args {
    /// An id or a name from 'zeka games' [default: chess]
    #[arg(value_name = "GAME")]
    name: Option<String>,
    #[arg(long, hide = true, conflicts_with = "name")]
    game: Option<String>,
    /// From 1, a beginner, to 8, full strength
    #[arg(long, default_value = "2", value_name = "N", value_parser = level)]
    level: OpponentLevel,
    /// Play a friend instead of zeka
    #[arg(long, conflicts_with = "level")]
    friend: bool,
    /// Your side
    #[arg(long, default_value = "first", ignore_case = true)]
    side: SideChoice,
    /// Minutes for each side, and seconds a move: 10 or 5+3
    #[arg(long, value_name = "M+S")]
    clock: Option<PlayClock>,
    /// Start from this position
    #[arg(long, allow_hyphen_values = true)]
    fen: Option<String>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    load: Option<String>,
    /// Under the school rules of chess, an illegal move costs a point and gives the opponent two minutes
    #[arg(long, default_value = "fide", ignore_case = true)]
    rules: RuleSet,
    /// The language of messages [default: the locale's]
    #[arg(long, ignore_case = true)]
    lang: Option<Language>,
    /// The letters of chess moves [default: those that you type]
    #[arg(long, ignore_case = true)]
    notation: Option<Language>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SideChoice {
    First,
    Second,
    /// The white pieces, which move second in Reversi and Othello
    White,
    Black,
    Random,
}

fn level(text: &str) -> Result<OpponentLevel, String> {
    OpponentLevel::try_from(text.parse().unwrap_or(0))
}

/// The words that Tab offers.
struct Completions(Vec<String>);

impl Completer for Completions {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok((0, self.0.iter().filter(|word| word.starts_with(&line[..cursor])).cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl rustyline::Helper for Completions {}

fn converse(terminal: &mut Terminal, out: &mut dyn Write) -> anyhow::Result<()> {
    let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
    let mut editor = Editor::with_history(config, MemHistory::new())?;
    loop {
        out.flush()?;
        editor.set_helper(Some(Completions(terminal.completions())));
        match editor.readline(&terminal.prompt()) {
            Ok(line) if terminal.obey(&line, out)? == Flow::GoOn => {}
            Ok(_) | Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// Plays the lines of a script, and echoes each so that the output reads as a game does.
fn follow_script(terminal: &mut Terminal, lang: Lang, out: &mut dyn Write) -> io::Result<()> {
    let mut input = io::stdin().lock();
    loop {
        out.flush()?;
        let mut bytes = Vec::new();
        match input.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes)? {
            0 => return Ok(()),
            MAX_LINE_BYTES if !bytes.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                terminal.tell(out, lang.text(Text::LongInput))?;
                continue;
            }
            _ => {}
        }
        let line = String::from_utf8(bytes)
            .unwrap_or_else(|error| encoding::guess(&[error.as_bytes()]).decode(error.as_bytes()).0.into_owned());
        let echo: String = line.chars().filter(|symbol| !symbol.is_control()).take(100).collect();
        writeln!(out, "{}{echo}", terminal.prompt())?;
        if terminal.obey(&line, out)? == Flow::Quit {
            return Ok(());
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let game = catalogue::find(args.name.or(args.game).as_deref().unwrap_or(catalogue::chess().id))?;
    let fen = args.fen.or_else(|| LiveGame::drawn_start(game));
    let (live, mut warnings) = LiveGame::new(game, fen.as_deref(), args.rules.rules())?;
    let white = game.colour(Side::White);
    let near = match args.side {
        SideChoice::First => Side::White,
        SideChoice::Second => Side::Black,
        SideChoice::White => white,
        SideChoice::Black => !white,
        SideChoice::Random => Side::BOTH[fastrand::usize(..2)],
    };
    let lang = Language::or_locale(args.lang);
    let colours = AutoStream::choice(&io::stdout());
    let setup = TerminalSetup {
        engine: (!args.friend).then_some(args.level),
        near,
        time_control: args.clock,
        lang,
        notation: args.notation.map(|language| Notation::of_lang(language.lang())),
        is_coloured: colours != ColorChoice::Never,
    };
    let mut terminal = Terminal::new(live, setup);
    if let Some(name) = args.load {
        warnings = terminal.load(&name).map_err(|error| anyhow!(error))?;
    }
    for warning in warnings {
        progress::note(format_args!("warning: {warning}"));
    }
    let mut out = AutoStream::new(io::stdout(), colours);
    terminal.begin(&mut out)?;
    if io::stdin().is_terminal() {
        converse(&mut terminal, &mut out)?
    } else {
        follow_script(&mut terminal, lang, &mut out)?
    }
    Ok(Verdict::Done)
}
