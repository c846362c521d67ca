//! The client side of Hub, the protocol of draughts engines.

use std::fmt::Write;
use std::time::{Duration, Instant};

use super::{Answer, ClientDialect, EngineClient, EngineFault, OutputLine, Process, SearchRequest, Setup, StartError};
use crate::catalogue::GameInfo;
use crate::catalogue::view::SceneMan;
use crate::game::Side;
use crate::records::named_game;
use crate::support::text::quoted;

const SQUARES: u8 = 50;

/// The value of the argument `name` in a line.
fn argument(line: &str, name: &str) -> Option<String> {
    shlex::split(line)?.iter().find_map(|word| Some(word.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
}

/// The lines before the first that begins with `word`.
fn lines_until(
    process: &mut Process,
    commands: &str,
    word: &str,
    patience: Duration,
) -> Result<Vec<String>, StartError> {
    let deadline = Instant::now() + patience;
    let mut lines = Vec::new();
    let mut received = process.send(commands).and_then(|()| process.receive(deadline));
    loop {
        let line = received.map_err(|fault| StartError::failed(process, fault, word))?.text;
        match line.split(' ').next() {
            Some(first) if first == word => return Ok(lines),
            Some("error") => return Err(StartError::Refused(quoted(&line))),
            _ => lines.push(line),
        }
        received = process.receive(deadline);
    }
}

pub(super) fn start(
    mut process: Process,
    setup: &Setup,
    game: &'static GameInfo,
    patience: Duration,
) -> Result<EngineClient, StartError> {
    if game != named_game::international_draughts() {
        return Err(StartError::WrongGame { game: game.id, reason: "Hub is for -variant international-draughts" });
    }
    let greeting = lines_until(&mut process, &format!("{}hub\n", setup.preamble), "wait", patience)?;
    let names = |command: &'static str| {
        greeting.iter().filter(move |line| line.starts_with(command)).filter_map(|line| argument(line, "name"))
    };
    let mut commands = String::new();
    let mut unlisted_options = Vec::new();
    for (name, value) in &setup.options {
        let listed = names("param ").find(|listed| listed.eq_ignore_ascii_case(name));
        unlisted_options.extend(listed.is_none().then(|| name.clone()));
        let name = listed.as_ref().unwrap_or(name);
        let _ = writeln!(commands, "set-param name={name} value=\"{}\"", value.as_deref().unwrap_or_default());
    }
    lines_until(&mut process, &(commands + "init\n"), "ready", patience)?;
    Ok(EngineClient { name: names("id ").next(), unlisted_options, ..EngineClient::new(process, ClientDialect::Hub) })
}

/// The side to move, and a letter for each square.
fn position(request: &SearchRequest<'_>) -> String {
    let mut board = request.game.driver();
    if let Some(fen) = request.fen {
        let _ = board.load(fen);
    }
    let men = board.scene().men;
    let letter = |square: u8| match men.get(&square.to_string()) {
        None => 'e',
        Some(man) if man.kind == SceneMan::CROWNED => man.side.letter().to_ascii_uppercase(),
        Some(man) => man.side.letter(),
    };
    std::iter::once(if board.turn() == Side::White { 'W' } else { 'B' }).chain((1..=SQUARES).map(letter)).collect()
}

pub(super) fn commands(request: &SearchRequest<'_>, is_pondering: bool) -> String {
    let moves: Vec<&str> = request.moves.iter().map(|mv| mv.text.as_str()).collect();
    let moves = if moves.is_empty() { String::new() } else { format!(" moves=\"{}\"", moves.join(" ")) };
    let limits = request.limits;
    let clock = limits.clocks.map(|clocks| clocks[request.mover]);
    let levels = [
        ("moves", limits.moves_to_go.map(f64::from)),
        ("time", clock.map(|clock| clock.left.as_secs_f64())),
        ("inc", clock.map(|clock| clock.increment.as_secs_f64())),
        ("move-time", limits.move_time.map(|time| time.as_secs_f64())),
        ("depth", limits.depth.map(f64::from)),
        ("nodes", limits.nodes.map(|nodes| nodes as f64)),
    ];
    let level: String = levels.iter().filter_map(|(name, value)| Some(format!(" {name}={}", (*value)?))).collect();
    let go = if is_pondering { "ponder" } else { "think" };
    format!("pos pos={}{moves}\nlevel{level}\ngo {go}\n", position(request))
}

pub(super) fn await_move(process: &mut Process, deadline: Instant) -> Result<Answer, EngineFault> {
    let OutputLine { text, arrived, info } = process.await_word("done", deadline)?;
    let best = argument(&text, "move").unwrap_or_default();
    Ok(Answer { best, ponder: argument(&text, "ponder"), claim: None, info, arrived })
}
