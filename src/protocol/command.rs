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
pub struct PositionSpec {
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
pub enum UciCommand {
    Handshake(Dialect),
    IsReady,
    SetOption {
        name: String,
        value: Option<String>,
    },
    NewGame,
    Position(Result<PositionSpec, String>),
    Go(Go),
    Stop,
    PonderHit,
    Quit,
    Query(Result<Query, String>),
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

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl UciCommand {
    /// Words before the first known one are skipped, as UCI asks.
    pub fn parse(line: &str) -> Result<UciCommand, String> {
        let mut rest = line;
        while !rest.is_empty() {
            let (word, after) = split_word(rest);
            if let Some(command) = Self::beginning_with(word, after) {
                return command;
            }
            rest = after;
        }
        match line.trim() {
            "" => Ok(UciCommand::Nothing),
            line => Err(format!("unknown command {}; 'help' lists them all", quoted(line))),
        }
    }

    /// Whether the very first word of `line` is a command.
    pub fn begins(line: &str) -> bool {
        let (word, rest) = split_word(line);
        Self::beginning_with(word, rest).is_some()
    }

    fn beginning_with(word: &str, rest: &str) -> Option<Result<UciCommand, String>> {
        Some(Ok(match word {
            "uci" => UciCommand::Handshake(Dialect::Uci),
            "ugi" => UciCommand::Handshake(Dialect::Ugi),
            "isready" => UciCommand::IsReady,
            "ucinewgame" | "uginewgame" => UciCommand::NewGame,
            "position" => UciCommand::Position(position(rest)),
            "go" => UciCommand::Go(Go::parse(rest)),
            "stop" => UciCommand::Stop,
            "ponderhit" => UciCommand::PonderHit,
            "quit" => UciCommand::Quit,
            "d" => UciCommand::Draw,
            "eval" => UciCommand::Evaluate,
            "help" => UciCommand::Help,
            "debug" | "register" => UciCommand::Nothing,
            "setoption" => return Some(set_option(rest)),
            "query" => UciCommand::Query(query(rest)),
            "bench" => return Some(bench(rest)),
            "genfens" => return Some(generate_fens(rest)),
            _ => return None,
        }))
    }
}

fn position(text: &str) -> Result<PositionSpec, String> {
    let (start, moves) = split_at_keyword(text, "moves");
    let fen = match split_word(start) {
        ("startpos", "") => None,
        ("fen", fen) => Some(single_spaced(fen)),
        _ => {
            return Err(format!(
                "position takes 'startpos' or 'fen FEN', then 'moves ...' if there are any, not {}",
                quoted(start)
            ));
        }
    };
    Ok(PositionSpec { fen, moves: moves.unwrap_or_default().to_owned() })
}

fn set_option(text: &str) -> Result<UciCommand, String> {
    let (_, after_name) = split_at_keyword(text, "name");
    let (name, value) = split_at_keyword(after_name.unwrap_or_default(), "value");
    if name.is_empty() {
        return Err("setoption lacks a name: it is written 'setoption name NAME value VALUE'".to_owned());
    }
    Ok(UciCommand::SetOption { name: single_spaced(name), value: value.map(str::to_owned) })
}

fn query(text: &str) -> Result<Query, String> {
    Ok(match split_word(text).0 {
        "p1turn" => Query::FirstPlayersTurn,
        "gameover" => Query::GameOver,
        "result" => Query::Result,
        other => return Err(format!("unknown query {}: there are p1turn, gameover and result", quoted(other))),
    })
}

fn whole_number<T: std::str::FromStr>(what: &str, word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{what} needs a whole number from 0 up, not {}", quoted(word)))
}

fn bench(text: &str) -> Result<UciCommand, String> {
    let (word, _) = split_word(text);
    let depth = if word.is_empty() { None } else { Some(whole_number("bench", word)?) };
    Ok(UciCommand::Bench { depth })
}

fn generate_fens(text: &str) -> Result<UciCommand, String> {
    let after = |keyword| split_at_keyword(text, keyword).1.map(|rest| split_word(rest).0);
    Ok(UciCommand::GenerateFens {
        count: whole_number("genfens", split_word(text).0)?,
        seed: after("seed").map_or(Ok(0), |word| whole_number("the seed of genfens", word))?,
        book: after("book").filter(|path| !path.eq_ignore_ascii_case("none")).map(str::to_owned),
    })
}
