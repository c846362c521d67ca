//! From a line of UCI or UGI to a command.

use super::go::Go;
use crate::support::text::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Uci,
    Ugi,
}

/// A position as the client gave it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// `None` is the game's start.
    pub fen: Option<String>,
    pub moves: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Handshake(Dialect),
    IsReady,
    SetOption {
        name: String,
        value: Option<String>,
    },
    NewGame,
    Position(Result<Placement, String>),
    Go(Go),
    Stop,
    PonderHit,
    Quit,
    Query(Query),
    Draw,
    Evaluate,
    Bench {
        depth: Option<u32>,
    },
    GenerateFens {
        count: u64,
        seed: u64,
        book: Option<String>,
    },
    Help,
    /// A blank line, or a command that asks nothing of this engine.
    Nothing,
}

/// The first word and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// What stands before and after the first whole word `keyword`.
fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, Option<&'a str>) {
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim(), Some(after.trim()));
        }
        rest = after;
    }
    (text.trim(), None)
}

fn tidied(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Command {
    /// Words before the first known one are skipped, as UCI asks.
    pub fn parse(line: &str) -> Result<Command, String> {
        let mut rest = line;
        while !rest.is_empty() {
            let word;
            (word, rest) = split_word(rest);
            if let Some(command) = Self::beginning_with(word, rest) {
                return command;
            }
        }
        match line.trim() {
            "" => Ok(Command::Nothing),
            line => Err(format!("unknown command {}; 'help' lists them all", quoted(line))),
        }
    }

    fn beginning_with(word: &str, rest: &str) -> Option<Result<Command, String>> {
        Some(Ok(match word {
            "uci" => Command::Handshake(Dialect::Uci),
            "ugi" => Command::Handshake(Dialect::Ugi),
            "isready" => Command::IsReady,
            "ucinewgame" | "uginewgame" => Command::NewGame,
            "position" => Command::Position(placement(rest)),
            "go" => Command::Go(Go::parse(rest)),
            "stop" => Command::Stop,
            "ponderhit" => Command::PonderHit,
            "quit" => Command::Quit,
            "d" => Command::Draw,
            "eval" => Command::Evaluate,
            "help" => Command::Help,
            "debug" | "register" => Command::Nothing,
            "setoption" => return Some(set_option(rest)),
            "query" => return Some(query(rest)),
            "bench" => return Some(bench(rest)),
            "genfens" => return Some(generate_fens(rest)),
            _ => return None,
        }))
    }
}

fn placement(text: &str) -> Result<Placement, String> {
    let (start, moves) = split_at_keyword(text, "moves");
    let fen = match split_word(start) {
        ("startpos", "") => None,
        ("fen", fen) => Some(tidied(fen)),
        _ => {
            return Err(format!(
                "position takes 'startpos' or 'fen FEN', then 'moves ...' if there are any, not {}",
                quoted(start)
            ));
        }
    };
    Ok(Placement { fen, moves: moves.unwrap_or_default().to_owned() })
}

fn set_option(text: &str) -> Result<Command, String> {
    let (name, value) = split_at_keyword(split_at_keyword(text, "name").1.unwrap_or_default(), "value");
    if name.is_empty() {
        return Err("setoption lacks a name: it is written 'setoption name NAME value VALUE'".to_owned());
    }
    Ok(Command::SetOption { name: tidied(name), value: value.map(str::to_owned) })
}

fn query(text: &str) -> Result<Command, String> {
    Ok(Command::Query(match split_word(text).0 {
        "p1turn" => Query::FirstPlayersTurn,
        "gameover" => Query::GameOver,
        "result" => Query::Result,
        other => return Err(format!("unknown query {}: there are p1turn, gameover and result", quoted(other))),
    }))
}

fn whole_number<T: std::str::FromStr>(what: &str, word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{what} needs a whole number from 0 up, not {}", quoted(word)))
}

fn bench(text: &str) -> Result<Command, String> {
    let depth = Some(split_word(text).0).filter(|word| !word.is_empty());
    Ok(Command::Bench { depth: depth.map(|word| whole_number("bench", word)).transpose()? })
}

fn generate_fens(text: &str) -> Result<Command, String> {
    let after = |keyword| split_at_keyword(text, keyword).1.map(|rest| split_word(rest).0);
    Ok(Command::GenerateFens {
        count: whole_number("genfens", split_word(text).0)?,
        seed: after("seed").map_or(Ok(0), |word| whole_number("the seed of genfens", word))?,
        book: after("book").filter(|path| !path.eq_ignore_ascii_case("none")).map(str::to_owned),
    })
}
