//! `zeka play`, driven through a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use pretty_assertions::assert_eq;
use zeka::catalogue;

fn start(args: &[&str], variables: &[(&str, &str)]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeka"));
    command.arg("play").args(args).env_clear().envs(variables.iter().copied());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The output for a script whose lines are joined by `;`.
fn play_with(args: &[&str], variables: &[(&str, &str)], script: &str) -> String {
    let mut child = start(args, variables);
    child.stdin.take().unwrap().write_all(script.replace(';', "\n").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()));
    String::from_utf8(output.stdout).unwrap()
}

fn play(args: &[&str], script: &str) -> String {
    play_with(args, &[], script)
}

#[track_caller]
fn assert_in_order(output: &str, parts: &[&str]) {
    let mut rest = output;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} at its place in:\n{output}")).1;
    }
}

#[test]
fn a_game_of_chess_in_turkish() {
    // Légal's mate, with an illegal move and a move taken back.
    let script = "e4;e5;Af3;d6;Fc4;Fg4;Ac3;g6;0-0;geri;Axe5;Fxd1;Fxf7+;Şxf7;Şe7;Ad5++;notasyon;e4";
    let output = play_with(&["--friend"], &[("LANG", "tr_TR.UTF-8")], script);
    let sheet = "1. e4 e5 2. Af3 d6 3. Fc4 Fg4 4. Ac3 g6 5. Axe5 Fxd1 6. Fxf7+ Şe7 7. Ad5# 1-0";
    let parts = [
        "K  A  F  V  Ş  F  A  K",
        "Şah.",
        "Kural dışı hamle",
        "e5 karesindeki at",
        "Beyaz kazanır: mat (1-0)",
        sheet,
        "Oyun bitti",
    ];
    assert_in_order(&output, &parts);
}

#[test]
fn typing_turkish_letters_makes_k_a_rook() {
    let output = play(&["--friend"], "Af3;Af6;Kg1;fen");
    assert!(output.contains("/RNBQKBR1 b Qkq"), "{output}");
}

/// The moves of a set in which each side always sows its last pit that has stones, and the final FEN.
fn plain_set() -> (Vec<String>, String) {
    let (mut driver, mut moves) = (catalogue::find("mangala").unwrap().driver(), Vec::new());
    while let Some(pit) = driver.legal().into_iter().max() {
        driver.play(&pit).unwrap();
        moves.push(pit);
    }
    (moves, driver.fen())
}

#[test]
fn a_match_of_mangala() {
    let opening = play(&["mangala", "--friend"], "4;fen;7;undo;fen");
    assert_in_order(
        &opening,
        &["4,4,4,4,4,4/4,4,4,1,5,5 w 1 0", "Player 1 2. 7", "not a move", "4,4,4,4,4,4/4,4,4,4,4,4 w 0 0"],
    );
    // The players take turns to start, so the same set five times goes 3 to 2.
    let (moves, fen) = plain_set();
    let stores: Vec<u32> = fen.split(' ').skip(2).map(|store| store.parse().unwrap()).collect();
    let (winner, score) =
        if stores[0] > stores[1] { (1, "player 1 3, player 2 2") } else { (2, "player 1 2, player 2 3") };
    let output = play(&["mangala", "--friend"], &vec![moves.join(";") + ";fen"; 5].join(";new;"));
    let first = format!("Player {winner} wins: the count of stones, by {}", stores[0].abs_diff(stores[1]));
    assert_in_order(
        &output,
        &[&first, "After set 1 of 5", &fen, "Player 2 1. ", "After set 4 of 5", "The match is over", score],
    );
}

#[test]
fn the_engine_replies_hints_and_has_its_reply_taken_back() {
    let start = catalogue::chess().driver().fen();
    assert_in_order(
        &play(&[], "e4;undo;fen;undo;moves"),
        &["zeka: ", &start, "no move to take back", "Na3 Nc3 Nf3 Nh3 a3"],
    );
    let mate = play(&["--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"], "hint;Ra8");
    assert_in_order(&mate, &["Hint: Ra8#", "You win: checkmate (1-0)"]);
    assert_in_order(
        &play(&["othello", "--side", "white", "--level", "1"], "resign"),
        &["zeka: ", "zeka wins: resignation"],
    );
}

#[test]
fn illegal_moves_are_explained() {
    let mill = "1--w--w/-1-1-1-/--2b--/w2-1b1/--3--/-b-b-1-/w--1--1 w 5 5 0";
    let cases = [
        ("chess", "4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "the knight on e2 is pinned by the rook on e7"),
        (
            "turkish-draughts",
            "8/b7/8/4b3/2bw4/8/w7/8 w 0",
            "a2a3",
            "capturing is compulsory, and the capture falls to: d4",
        ),
        ("alquerque", "4b/5/1b3/1bb2/w1w2 w 0", "a1c3", "the move is not complete; probably meant: a1c3a3"),
        ("nine-mens-morris", mill, "a7", "must also remove a piece; probably meant: a7xb2"),
        ("nine-mens-morris", mill, "a7xa1", "no piece can be removed from a1"),
        ("nine-mens-morris", mill, "b2", "b2 is occupied"),
        ("fanorona", "9/9/bbw1bb1b1/9/9 w 6", "c3d3", "c3d3A or c3d3W"),
        ("fanorona", "9/9/1bw2b3/9/8b w 0", "c3d3a", "probably meant: c3d3W"),
        ("international-draughts", "W:W31-50:B1-20 0", "32-29", "cannot go to 29; it can go to: 27 28"),
        ("othello", "8/8/8/3wb3/3bw3/8/8/8 w", "a1", "would capture nothing"),
        ("othello", "8/8/8/3wb3/3bw3/8/8/8 w", "pass", "passing is not allowed"),
        ("mangala", "1,4,0,2,5,3/0,2,1,6,3,1 w 11 9", "1", "that hold stones can be sown: 2 3 4 5 6"),
    ];
    for (game, fen, text, reason) in cases {
        assert_in_order(&play(&[game, "--friend", "--fen", fen], text), &["Illegal move", reason]);
    }
}

#[test]
fn a_saved_game_goes_on_where_it_stood() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a game.pgn");
    let name = path.to_str().unwrap();
    std::fs::write(&path, "precious").unwrap();
    let args = ["--friend", "--clock", "5+3", "--rules", "school"];
    assert!(play(&args, &format!("save {name}")).contains("exists"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    assert_in_order(&play(&args, &format!("load {name};load {name}x")), &["Cannot load", "Cannot load"]);
    std::fs::remove_file(&path).unwrap();
    play(&args, &format!("Af3;Af3;save {name}"));
    // White has its increment, and two minutes for Black's illegal move.
    let parts = ["Chess: White against Black", "Black  !", "White  7:03", "5N2/PPPPPPPP/RNBQKB1R b"];
    assert_in_order(&play(&["mangala"], &format!("load {name};fen")), &parts);
}

#[test]
fn a_move_after_the_flag_has_fallen_does_not_count() {
    let mut child = start(&["trap", "--friend", "--clock", "0.001"], &[]);
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    writeln!(input, "xd4\nfen").unwrap();
    lines.find(|line| line.as_ref().unwrap().ends_with("/wbwbwbwb b")).unwrap().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(100));
    writeln!(input, "xd5").unwrap();
    drop(input);
    let rest: Vec<String> = lines.map(Result::unwrap).collect();
    assert!(rest.iter().any(|line| line.contains("The game is over")), "{rest:#?}");
    assert!(child.wait().unwrap().success());
}

#[test]
fn friends_can_agree_a_draw_but_a_move_declines_it() {
    assert_in_order(
        &play(&["--friend"], "draw;e4;e5;draw;draw"),
        &["White offers", "White offers", "A draw: agreement"],
    );
}

#[test]
fn every_board_is_drawn_and_colour_is_only_for_those_who_want_it() {
    for game in catalogue::all() {
        let output = play(&[game.id, "--friend"], "flip;rules;help");
        assert!(output.contains(game.name) && !output.contains('\u{1b}'), "{output}");
    }
    assert!(play_with(&[], &[("CLICOLOR_FORCE", "1")], "").contains("\u{1b}[38;5;16m"));
    assert!(!play_with(&[], &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")], "").contains('\u{1b}'));
}

#[test]
fn bad_usage_is_refused() {
    for args in [&["chss"][..], &["--level", "0"], &["--clock", "soon"], &["--fen", "8/8"], &["--load", "no such file"]]
    {
        assert_eq!(start(args, &[]).wait_with_output().unwrap().status.code(), Some(2), "{args:?}");
    }
}

#[test]
fn black_moves_first_in_othello_and_is_saved_as_black() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    play(&["othello", "--side", "black", "--level", "1"], &format!("f5;save {}", path.display()));
    let saved = std::fs::read_to_string(path).unwrap();
    assert_in_order(&saved, &["[White \"zeka", "[Black \"You\"]", "1. f5"]);
}

#[test]
fn a_loaded_game_keeps_all_it_had_and_a_tried_move_is_a_side_line() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.pgn", "b.pgn"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&first, "[White \"Ali\"]\n[Black \"Ayşe\"]\n\n1. e4 {best} e5 (1... c5) 2. Nf3 0-1").unwrap();
    let output = play(&["--load", &first], &format!("undo;Nc3;mark !?;comment Vienna;Nf6;end;save {second}"));
    assert_in_order(&output, &["Ayşe wins: by the game's record (0-1)", "A side line", "Ayşe wins"]);
    let saved = std::fs::read_to_string(&second).unwrap();
    assert_in_order(
        &saved,
        &["[White \"Ali\"]", "1. e4 {best} 1... e5 (1... c5) 2. Nf3 (2. Nc3 $5 {Vienna} 2... Nf6) 0-1"],
    );
    assert_in_order(&play(&["--load", &second], "back;back"), &["Ayşe wins", "{best}"]);
}

#[test]
fn a_side_line_is_no_way_round_the_clock_and_a_penalty_outlasts_an_undo() {
    let output = play(&["--friend", "--clock", "5", "--rules", "school"], "e4;e4;back;d4;end;undo");
    assert_in_order(&output, &["side lines wait until the game is over", "undo", "Black  !", "White  7:00"]);
}

#[test]
fn a_capture_is_told_in_words() {
    let output = play(&["mangala", "--friend", "--lang", "tr", "--fen", "4,4,4,4,3,4/4,4,4,4,4,4 w 0 1"], "6");
    assert_in_order(&output, &["Son taş rakibin 2. kuyusunu çift yaptığı için oradaki 4 taş alınır."]);
}
