//! The client side of xboard's protocol (CECP). Its engines keep the game themselves, and are told only what is new.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::{Duration, Instant};

use super::{Answer, Claim, ClientDialect, EngineClient, EngineFault, Info, Process, SearchRequest, Setup, StartError};
use crate::catalogue::{Family, GameInfo, Spelling};
use crate::game::score::Score;
use crate::game::{CastlingStyle, Side};
use crate::records::named_game;

/// An engine of the protocol's first version lists no features.
const FEATURE_PATIENCE: Duration = Duration::from_secs(2);
/// A score above this counts the moves to mate.
const MATE_SCORE: i32 = 100_000;
/// What an engine without a clock is told that it has, in centiseconds.
const A_DAY: u128 = 8_640_000;

#[derive(Default)]
pub(super) struct XboardGame {
    features: HashMap<String, String>,
    /// The names of its options, each with its kind.
    options: Vec<(String, String)>,
    /// The lines that begin each game.
    new_game: String,
    /// How many moves of the game the engine knows; `None` before it has the position.
    known_plies: Option<usize>,
    side: Option<Side>,
}

/// The `name=value` pairs of a `feature` line. Only double quotes group words.
fn features(mut rest: &str) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    while let Some((name, after)) = rest.split_once('=') {
        let (text, end) = after.strip_prefix('"').map_or((after, ' '), |quoted| (quoted, '"'));
        let (value, after) = text.split_once(end).unwrap_or((text, ""));
        pairs.push((name.trim(), value));
        rest = after;
    }
    pairs
}

/// A line of thinking: the depth, the score, centiseconds, nodes, and the moves.
fn read_thinking(line: &str) -> Option<Info> {
    let mut words = line.split_whitespace();
    let depth = words.next()?.trim_end_matches(['.', '&', '+', '-']).parse().ok()?;
    let score: i32 = words.next()?.parse().ok()?;
    let centiseconds: u64 = words.next()?.parse().ok()?;
    let score = match score.saturating_abs() - MATE_SCORE {
        moves @ 0.. => Score::Mate(score.signum() * moves),
        _ => Score::Centipawns(score),
    };
    let nodes = words.next()?.parse().ok()?;
    Some(Info { depth, score: Some(score), milliseconds: centiseconds.saturating_mul(10), nodes, ..Info::default() })
}

/// The position for an engine that has no `setboard`.
fn edit_commands(request: &SearchRequest<'_>, fen: &str) -> String {
    let mut board = request.game.driver();
    let _ = board.load(fen);
    let men = board.scene().men;
    let list = |side: Side| -> String {
        let own = men.iter().filter(|(_, man)| man.side == side);
        own.map(|(square, man)| format!("{}{square}\n", man.kind.to_ascii_uppercase())).collect()
    };
    // Editing keeps the side to move, so a move must give Black the turn.
    format!("{}edit\n#\n{}c\n{}.\n", board.turn().pick("", "a2a3\n"), list(Side::White), list(Side::Black))
}

impl XboardGame {
    fn has(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    pub fn needs_restart(&self) -> bool {
        self.features.get("reuse").is_some_and(|value| value == "0")
    }

    fn greet(&mut self, process: &mut Process, preamble: &str, patience: Duration) -> Result<(), EngineFault> {
        process.send(&format!("{preamble}xboard\nprotover 2\n"))?;
        let started = Instant::now();
        while !self.has("done") {
            let is_starting = self.features.contains_key("done");
            let line = match process.receive(started + if is_starting { patience } else { FEATURE_PATIENCE }) {
                Err(EngineFault::Silent) if !is_starting => break,
                other => other?.text,
            };
            for (name, value) in features(line.strip_prefix("feature ").unwrap_or_default()) {
                process.send(&format!("{} {name}\n", if name == "san" { "rejected" } else { "accepted" }))?;
                if let Some((option, kind)) = value.split_once(" -").filter(|_| name == "option") {
                    self.options.push((option.to_owned(), kind.to_owned()));
                }
                self.features.insert(name.to_owned(), value.to_owned());
            }
        }
        Ok(())
    }

    /// `None` if the engine has no such option.
    fn option_command(&self, name: &str, value: Option<&str>) -> Option<String> {
        let text = value.unwrap_or_default();
        match name.to_lowercase().as_str() {
            "hash" | "memory" if self.has("memory") => return Some(format!("memory {text}\n")),
            "threads" | "cores" if self.has("smp") => return Some(format!("cores {text}\n")),
            "ponder" => return Some(String::new()),
            lower if lower.starts_with("egtpath ") => return Some(format!("{name} {text}\n")),
            _ => {}
        }
        let (name, kind) = self.options.iter().find(|(listed, _)| listed.eq_ignore_ascii_case(name))?;
        Some(match value {
            None => format!("option {name}\n"),
            Some("true" | "false") if kind.starts_with("check") => {
                format!("option {name}={}\n", u8::from(text == "true"))
            }
            Some(_) => format!("option {name}={text}\n"),
        })
    }

    pub fn announce(&mut self, process: &mut Process) -> Result<(), EngineFault> {
        self.known_plies = None;
        self.side = None;
        process.send(&format!("{}{}", self.new_game, if self.has("ping") { "ping 1\n" } else { "" }))
    }

    pub fn await_new_game(&self, process: &mut Process, deadline: Instant) -> Result<(), EngineFault> {
        if self.has("ping") { process.await_word("pong", deadline).map(drop) } else { Ok(()) }
    }

    fn set_up_commands(&self, request: &SearchRequest<'_>) -> String {
        let mut commands = match request.fen {
            Some(fen) if self.has("setboard") => format!("setboard {fen}\n"),
            Some(fen) => edit_commands(request, fen),
            None => String::new(),
        };
        let limits = request.limits;
        if let Some(clock) = limits.clocks.map(|clocks| clocks[request.mover]) {
            let seconds = clock.left.as_secs().max(1);
            let moves = limits.moves_to_go.unwrap_or(0);
            let _ = writeln!(
                commands,
                "level {moves} {}:{:02} {}",
                seconds / 60,
                seconds % 60,
                clock.increment.as_secs_f64()
            );
        }
        commands.extend(limits.move_time.map(|time| format!("st {}\n", time.as_secs_f64())));
        commands.extend(limits.depth.map(|depth| format!("sd {depth}\n")));
        commands.extend(limits.nodes.map(|nodes| format!("st 1\nnps {nodes}\n")));
        commands
    }

    fn move_command(&self, game: &GameInfo, mv: &Spelling) -> String {
        let is_shuffled_castling =
            game.castling_style == CastlingStyle::KingTakesRook && mv.notation.starts_with("O-O");
        let text = if is_shuffled_castling { mv.notation.trim_end_matches(['+', '#']) } else { &mv.text };
        format!("{}{text}\n", if self.has("usermove") { "usermove " } else { "" })
    }

    pub fn commands(&mut self, request: &SearchRequest<'_>) -> String {
        let mut commands = if self.known_plies.is_none() { self.set_up_commands(request) } else { String::new() };
        let new_moves = &request.moves[self.known_plies.unwrap_or(0).min(request.moves.len())..];
        // An engine that is playing answers its opponent's move unasked.
        let is_playing = self.side == Some(request.mover) && new_moves.len() == 1;
        let clocks = request.limits.clocks;
        let left = |side: Side| clocks.map_or(A_DAY, |clocks| clocks[side].left.as_millis() / 10);
        if self.features.get("time").is_none_or(|value| value != "0") && request.limits.move_time.is_none() {
            let _ = writeln!(commands, "time {}\notim {}", left(request.mover), left(!request.mover));
        }
        let moves: String = new_moves.iter().map(|mv| self.move_command(request.game, mv)).collect();
        self.known_plies = Some(request.moves.len() + 1);
        self.side = Some(request.mover);
        if is_playing { commands + &moves } else { format!("force\n{commands}{moves}go\n") }
    }

    pub fn await_move(&self, process: &mut Process, deadline: Instant) -> Result<Answer, EngineFault> {
        let mut info = Info::default();
        loop {
            let line = process.receive(deadline)?;
            let loss = if self.side == Some(Side::White) { "0-1" } else { "1-0" };
            let (best, claim) = match line.text.split_whitespace().collect::<Vec<_>>()[..] {
                ["move", best, ..] | [_, "...", best] => (best, None),
                [word, ..] if word == "resign" || word == loss => ("", Some(Claim::Resignation)),
                ["1/2-1/2", ..] => ("", Some(Claim::Draw)),
                ["1-0" | "0-1", ..] => ("", Some(Claim::Win)),
                ["Illegal", ..] => ("", Some(Claim::IllegalMove)),
                _ => {
                    info = read_thinking(&line.text).unwrap_or(info);
                    continue;
                }
            };
            return Ok(Answer { best: best.to_owned(), ponder: None, claim, info, arrived: line.arrived });
        }
    }
}

pub(super) fn start(
    mut process: Process,
    setup: &Setup,
    game: &'static GameInfo,
    patience: Duration,
) -> Result<EngineClient, StartError> {
    let mut state = XboardGame::default();
    state
        .greet(&mut process, &setup.preamble, patience)
        .map_err(|fault| StartError::failed(&process, fault, "done=1"))?;
    state.new_game = "new\n".to_owned();
    if !game.is_standard_chess() {
        let variant = named_game::variant_name(game);
        let is_listed =
            state.features.get("variants").is_some_and(|list| list.split(',').any(|name| name.trim() == variant));
        if game.family != Family::Chess || !is_listed {
            return Err(StartError::WrongGame { game: game.id, reason: "it does not list that variant" });
        }
        let _ = writeln!(state.new_game, "variant {variant}");
    }
    state.new_game +=
        if setup.option("Ponder") == Some("true") { "force\npost\nhard\n" } else { "force\npost\neasy\n" };
    let mut unlisted_options = Vec::new();
    for (name, value) in &setup.options {
        match state.option_command(name, value.as_deref()) {
            Some(command) => process.send(&command).map_err(|fault| StartError::failed(&process, fault, "pong"))?,
            None => unlisted_options.push(name.clone()),
        }
    }
    let name = state.features.get("myname").cloned();
    Ok(EngineClient { name, unlisted_options, xboard: state, ..EngineClient::new(process, ClientDialect::Xboard) })
}
