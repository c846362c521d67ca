//! Input that is refused: where, and that the other games are still read.

use pretty_assertions::assert_eq;
use zeka::records::arbiter::Problem;
use zeka::records::read::{FlawKind, MAX_LINE_BYTES, MAX_PLIES, MAX_VARIATION_DEPTH};

use crate::support::{self, ENGLISH, TURKISH, convert, fault, from, report, reports, zeka};

const GOOD: &str = "[Event \"good\"]\n\n1. d4 d5 2. c4 *\n\n";

/// The ply and problem of `game`, which is refused between two games that are not.
#[track_caller]
fn refused_alone(game: &str) -> (usize, Problem) {
    let mut all = reports(format!("{GOOD}[Event \"bad\"]\n{game}\n\n{GOOD}"));
    assert_eq!(
        all.iter().map(|r| (r.number, r.fault.is_some())).collect::<Vec<_>>(),
        [(1, false), (2, true), (3, false)]
    );
    assert_eq!(all[2].plies, 3);
    let fault = all.remove(1).fault.unwrap();
    (fault.at.ply, fault.problem)
}

fn knight_moves(plies: usize) -> String {
    ["Nf3\n", "Nf6\n", "Ng1\n", "Ng8\n"].into_iter().cycle().take(plies).collect()
}

fn nested(depth: usize) -> String {
    format!("1. e4 {}{} e5 *", "(1. d4 ".repeat(depth), ")".repeat(depth))
}

#[test]
fn an_illegal_or_ambiguous_move_or_a_bad_fen_refuses_that_game_alone() {
    assert_eq!(refused_alone("1. e4 e5 2. Ke3 Nc6 1-0").0, 3);
    assert_eq!(refused_alone("1. Nf3 a6 2. d3 a5 3. Nd2 a4 *").0, 5);
    assert_eq!(refused_alone("1. e4 e5 2. Xf3").0, 3);
    assert!(matches!(refused_alone(&from("8/8/8 w - - 0 1", "1. e4 *")), (1, Problem::BadFen(_))));
    assert!(matches!(refused_alone(&from("8/8/8/8/8/8/8/4K3 w - - 0 1", "*")), (1, Problem::BadFen(_))));
    assert!(matches!(refused_alone("[Variant \"shogi\"]\n1. e4 *"), (1, Problem::UnknownGame(_))));
    assert_eq!(refused_alone("1. e4 e5 ) 2. d4 *"), (3, Problem::Flaw(FlawKind::StrayClose)));
    assert_eq!(refused_alone("1. e4 (1. d4 d5 1... e5 *"), (2, Problem::Flaw(FlawKind::OpenVariation)));
    assert_eq!(refused_alone("1. e4 {never closed 1... e5 *"), (2, Problem::Flaw(FlawKind::OpenComment)));
}

#[test]
fn letters_of_both_languages_in_one_game_are_refused() {
    assert_eq!(fault("1. Nf3 Ac6"), (2, "its piece letter is Turkish, but the game is read in English".into()));
    assert_eq!(fault("1. h4 h5 2. Kh3 Nc6 3. Af3").0, 4);
    assert_eq!(fault("1. h4 h5 2. Kh3 Nc6").0, 3);
}

#[test]
fn a_last_game_cut_off_inside_anything_is_refused() {
    let cuts = [
        ("1. e4 e5 2. N", 3),
        ("1. e4 e5 2. Nf", 3),
        ("1. e4 d5 2. exd", 3),
        ("1. e4 e5 2. O-", 3),
        ("1. e4 e", 2),
        ("1. e", 1),
        ("[Event \"cut", 1),
        ("[Event \"a\"]\n[Si", 1),
        ("[Event \"a\"", 1),
        ("1. e4 {a rem", 2),
        ("1. e4 e5 (1... c5 2. Nf3", 3),
        ("1. e4 e5 (", 3),
    ];
    for (cut, ply) in cuts {
        let all = reports(format!("{GOOD}{cut}"));
        assert_eq!(
            all.iter().map(|r| r.fault.as_ref().map(|f| f.at.ply)).collect::<Vec<_>>(),
            [None, Some(ply)],
            "{cut}"
        );
    }
}

#[test]
fn an_empty_file_or_one_that_is_not_text_is_named_so() {
    let noise: Vec<u8> = std::iter::repeat_with({
        let mut random = fastrand::Rng::with_seed(1);
        move || random.u8(..)
    })
    .take(5_000)
    .collect();
    let cases: [(&[u8], &str); 6] = [
        (b"", "it is empty"),
        (b"\xef\xbb\xbf \r\n", "it is empty"),
        (b"Only a title\n", "it holds no game"),
        (&noise, "it is not a plain text file"),
        (&[0; 100], "it is not a plain text file"),
        (b"%PDF-1.7\n1 0 obj", "it is not a plain text file"),
    ];
    for (bytes, cause) in cases {
        let run = zeka(&["check", "-"], bytes);
        assert_eq!((run.status, run.out.as_str(), run.err), (2, "", format!("error: cannot read -: {cause}\n")));
    }
}

#[test]
fn up_to_the_limits_everything_works() {
    let longest_line = format!("1. e4 {{{}}} e5 *", "x".repeat(MAX_LINE_BYTES - 13));
    assert_eq!(longest_line.len(), MAX_LINE_BYTES);
    for (text, plies) in [(longest_line, 2), (nested(MAX_VARIATION_DEPTH), 2), (knight_moves(MAX_PLIES), MAX_PLIES)] {
        for text in [convert(&text, TURKISH), text] {
            let report = report(text);
            assert_eq!((report.fault, report.plies), (None, plies));
        }
    }
    assert_eq!(convert(&nested(MAX_VARIATION_DEPTH), ENGLISH).matches('(').count(), MAX_VARIATION_DEPTH);
}

#[test]
fn one_step_past_a_limit_is_refused() {
    let long_line = format!("1. e4\n{{{}}}\ne5 *", "x".repeat(MAX_LINE_BYTES - 1));
    assert_eq!(refused_alone(&long_line), (2, Problem::Flaw(FlawKind::LongLine)));
    assert_eq!(refused_alone(&nested(MAX_VARIATION_DEPTH + 1)), (2, Problem::Flaw(FlawKind::DeepVariations)));
    assert_eq!(refused_alone(&knight_moves(MAX_PLIES + 1)), (MAX_PLIES + 1, Problem::Flaw(FlawKind::TooManyPlies)));
}

/// Each input is endless, so the refusal must come before its end is sought.
#[cfg(target_os = "linux")]
#[test]
fn endless_input_past_a_limit_is_refused_at_once_in_256_mb() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let endless = [
        ("1. e4 ", "x", "longer than the limit of 1 MiB"),
        ("1. e4\n", "(1. d4\n", "nested deeper than the limit"),
        ("", "Nf3 Nf6 Ng1 Ng8\n", "limit of 20000 plies"),
        ("1. e4 {", "a comment without an end\n", "limit of 32 MiB"),
        ("1. e4\n", "{a} $1 (1. d4)\n", "past a limit"),
        ("1. e4 (\n", "Nf3 Nf6 Ng1 Ng8\n", "past a limit"),
        ("", "[Tag \"value\"]\n", "past a limit"),
    ];
    for (head, unit, cause) in endless {
        let mut shell = Command::new("sh");
        shell.args(["-c", "ulimit -v 262144 && exec \"$0\" pgn check --lang en -q -", env!("CARGO_BIN_EXE_zeka")]);
        let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let feeder = std::thread::spawn(move || {
            let block = unit.repeat(4_096);
            std::iter::once(head)
                .chain(std::iter::repeat(&*block))
                .try_for_each(|text| stdin.write_all(text.as_bytes()))
        });
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let refusal = lines.find(|line| !line.contains("warning"));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(feeder.join().unwrap().is_err());
        assert!(refusal.as_ref().is_some_and(|line| line.starts_with("game 1") && line.contains(cause)), "{refusal:?}");
    }
}

#[test]
fn epd_is_checked_line_by_line_with_every_spelling_of_a_move() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    let text = format!(
        "# Açılışlar\n{start} bm Af3! e2e4; id \"a;b\"; odd 1\n8/8/8 w - - bm e4;\n{start} 0 1 am Nf6;\n\
         {start} pv ♘f3 d7–d5 g3\n{start} id \"open\n7k/5Q2/6K1/8/8/8/8/8 b - -"
    );
    let all = reports(encoding_rs::UTF_8.encode(&text).0);
    let faults: Vec<_> = all.iter().map(|report| report.fault.as_ref().map(|fault| fault.line)).collect();
    assert_eq!(faults, [None, Some(3), Some(4), None, Some(6), None]);
    assert_eq!(all[5].standing.ending(), Some("stalemate"));
    let run = zeka(&["convert", "-", "--to", "en"], &text);
    assert_eq!(run.out.lines().next().unwrap(), format!("{start} bm Nf3 e4; id \"a;b\"; odd 1; notation \"English\";"));
    assert_eq!((run.status, run.out.lines().count()), (1, 3));
    assert!(run.err.starts_with("line 3: the FEN is refused"), "{run:?}");
    // An opcode that is a number must not become the halfmove clock.
    assert_eq!(report(convert(&format!("{start} ;7"), ENGLISH)).fen, Some(format!("{start} 0 1")));
    assert_eq!(support::convert(&convert(&run.out, TURKISH), ENGLISH), run.out);
}
