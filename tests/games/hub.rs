//! The Hub protocol, from lines in to lines out.

use pretty_assertions::assert_eq;

const START: &str = "Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww";

fn talk(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    zeka::protocol::hub::serve(input.as_ref(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

/// The first word of each line but `info`.
fn commands(lines: &[String]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.split(' ').next()).filter(|&word| word != "info").collect()
}

#[test]
fn the_handshake_declares_parameters_and_waits() {
    let lines = talk("\u{feff}hub\r\nset-param name=hash value=2\nfuture-command a=1\n\ninit\nnew-game\nping");
    assert_eq!(commands(&lines), ["id", "param", "param", "param", "param", "wait", "ready", "pong"]);
}

#[test]
fn moves_are_played_before_the_search() {
    let lines = talk(format!(
        "pos pos={START} moves=\"32-28 19-23 28x19x23 14x23x19 33-28 23x32x28 37x28x32 09-14 28-22\"\nlevel depth=3\ngo think"
    ));
    assert!(lines[2].starts_with("info depth=3 score="), "{lines:?}");
    let captures = ["17x28x22", "18x27x22"];
    assert!(captures.iter().any(|mv| lines[3].starts_with(&format!("done move={mv} ponder="))), "{lines:?}");
}

#[test]
fn a_win_shows_its_distance() {
    let lines =
        talk(format!("pos pos=W{}b{}w{}\nlevel depth=1\ngo think", "e".repeat(22), "e".repeat(4), "e".repeat(22)));
    assert!(lines[0].contains(" score=99.99 "), "{lines:?}");
    assert_eq!(lines[1], "done move=28x19x23");
}

#[test]
fn every_search_is_answered_once() {
    for script in [
        "level infinite\ngo analyze\nstop",
        "level infinite\ngo analyze",
        "level infinite\ngo analyze\nquit\ngo think",
        "level time=1000\ngo ponder",
        "level time=0.05\ngo ponder\nponder-hit",
        "stop\nponder-hit\nlevel moves=0 time=-3 inc=0.01\ngo think",
        "level nodes=0\ngo think",
    ] {
        let lines = talk(script);
        assert_eq!(commands(&lines), ["done"], "{script}");
        assert!(lines.last().unwrap().starts_with("done move=3"), "{script}");
    }
    assert_eq!(commands(&talk("level infinite\ngo analyze\nping\ngo analyze\nstop")), ["pong", "done", "done"]);
}

#[test]
fn a_refused_position_is_never_searched() {
    for (line, fault) in [
        (format!("pos pos={START} moves=\"32-23\"").into_bytes(), "'32-23' is not legal"),
        (format!("pos pos={START}e").into_bytes(), "50 squares, not 51"),
        (format!("pos pos={}", START.replacen('b', "w", 1)).into_bytes(), "White has 21 pieces"),
        (b"pos".to_vec(), "needs pos="),
        (b"pos pos=\xff".to_vec(), "not UTF-8"),
    ] {
        let lines = talk([&line[..], b"\nlevel depth=1\ngo think\npos start\ngo think"].concat());
        assert_eq!(commands(&lines), ["error", "error", "done", "done"]);
        assert!(lines[0].contains(fault) && lines[1] == lines[0] && lines[2] == "done", "{lines:?}");
    }
}

#[test]
fn bad_values_are_reported() {
    for line in
        ["level depth=deep", "set-param name=threads value=0", "set-param name=variant value=killer", "set-param"]
    {
        assert_eq!(commands(&talk(format!("{line}\nping"))), ["error", "pong"], "{line}");
    }
}

#[test]
fn stop_is_read_behind_a_command_that_waits_for_the_search() {
    let lines = talk("level move-time=100000\ngo think\nnew-game\nset-param name=hash value=2\nstop\nping");
    assert_eq!(commands(&lines).iter().filter(|&&word| word == "done").count(), 1);
}

#[test]
fn level_lines_add_up() {
    let lines = talk("level depth=2\nlevel move-time=100000\ngo think");
    assert!(lines[lines.len() - 2].starts_with("info depth=2 "), "{lines:?}");
}

#[test]
fn pondering_to_a_depth_waits_for_the_hit() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeka"));
    let mut engine = command.arg("hub").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "level depth=1\ngo ponder").unwrap();
    assert!(lines.next().unwrap().starts_with("info depth=1 "));
    std::thread::sleep(std::time::Duration::from_millis(100));
    writeln!(input, "ping\nponder-hit").unwrap();
    drop(input);
    assert_eq!(commands(&lines.collect::<Vec<_>>()), ["pong", "done"]);
    engine.wait().unwrap();
}
