//! Variants whose rules are data: users' files, and the commands that play them.

use pretty_assertions::assert_eq;
use zeka::boards::search::Strategy;
use zeka::catalogue;
use zeka::fairy::{self, Fairy};
use zeka::game::Game;
use zeka::game::limits::Limits;
use zeka::solve::Solvable;

use crate::support::{Folder, assert_has};

const FILE: &str = "\
# Two of my own, and two that cannot be played.
[Tiny:gardner]
customPiece1 = n:mNcB  ; it moves as a knight
promotionPieceTypes = qn

[ducks:chess]
maxFile = h
wallingRule = duck

[ducklings:ducks]

[boom:atomic]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("my.ini", FILE);
    folder
}

fn engine(folder: &Folder, lines: &str) -> String {
    folder.run_with("uci", lines).out
}

pub fn start(id: &str) -> Fairy {
    fairy::built_in().iter().find(|variant| variant.id == id).unwrap().start()
}

pub fn random_game(start: Fairy, seed: u64) -> impl Iterator<Item = Fairy> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let next = move |position: &Fairy| rng.choice(position.legal_moves()).map(|mv| position.after(mv));
    std::iter::successors(Some(start), next).take(150)
}

#[test]
fn a_key_that_is_not_supported_refuses_its_variant_and_the_others_load() {
    let folder = folder();
    let ran = folder.succeed("perft 1 --game tiny --variants my.ini");
    assert_eq!(ran.out.lines().last(), Some("7"));
    assert_has(&ran.err, "my.ini, line 8: variant 'ducks' is refused: key 'wallingRule'");
    assert_has(&ran.err, "my.ini, line 10: variant 'ducklings' is refused: its parent 'ducks'");
    folder.refuse("--variants=my.ini perft 1 --game ducks", "key 'wallingRule'");
    folder.refuse("perft 1 --variants none.ini", "none.ini");
    folder.succeed("perft 1 --game boom960 --variants my.ini");
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let folder = folder();
    let utf16: Vec<u8> = format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", FILE.replace('\n', "\r\n").replace(" = ", "\t=  "));
    let latin = [b"; \xe7e\xfeitler\r", FILE.replace('\n', "\r").as_bytes()].concat();
    let count = || folder.succeed("perft 4 --game tiny --variants my.ini").out;
    let expected = count();
    for bytes in [utf16, windows.into_bytes(), latin] {
        folder.write("my.ini", bytes);
        assert_eq!(count(), expected);
    }
    folder.write("my.ini", "#".repeat(2 << 20));
    folder.refuse("games --variants my.ini", "limit of 1 MiB");
}

#[test]
fn the_options_come_in_either_order_and_a_file_that_is_read_again_counts() {
    let folder = folder();
    let (path, variant) = ("setoption name VariantPath value my.ini\n", "setoption name UCI_Variant value tiny\n");
    for options in [[path, variant], [variant, path]] {
        assert_has(&engine(&folder, &format!("{}position startpos\ngo perft 1\n", options.concat())), "searched: 7");
    }
    assert_has(&engine(&folder, &format!("{path}uci\n")), " var Tiny var boom");
    let changed = format!("{path}{variant}setoption name VariantPath value next.ini\nposition startpos\ngo perft 1\n");
    folder.write("next.ini", "[tiny:losalamos]");
    assert_has(&engine(&folder, &changed), "searched: 10");
    folder.write("next.ini", "[tiny:losalamos]\ngating = true");
    assert_has(&engine(&folder, &changed), "Tiny can no longer be played");
}

#[test]
fn a_users_variant_is_played_recorded_learned_and_solved() {
    let folder = folder();
    let run = |line: &str| folder.succeed(&format!("{line} --variants my.ini")).out;
    run("train --game tiny -o tiny.eval --rounds 1 --positions 300 --nodes 20");
    run("datagen g.zg --game tiny --eval-file tiny.eval --games 300 --nodes 20");
    run("train g.zg --game tiny --from tiny.eval -o next.eval --epochs 1");
    let engines =
        format!("-engine cmd={0} name=a option.EvalFile=next.eval -engine cmd={0} name=b", crate::support::ZEKA);
    run(&format!("match {engines} -variant tiny -each nodes=200 -rounds 1 -pgnout g.pgn"));
    assert!(!folder.read("g.pgn").contains("illegal"));
    run("pgn check g.pgn");
    folder.refuse("datagen h.zg --game gardner --eval-file tiny.eval", "it is for Tiny");
    assert_has(&run("solve tiny --fen 'k4/5/1K3/5/4R w'"), "Re5#");
}

#[test]
fn a_match_in_a_chess960_form_starts_from_shuffled_ranks_and_its_record_reads_back() {
    for id in ["capablanca960", "crazyhouse960", "horde960"] {
        let folder = Folder::new();
        let zeka = crate::support::ZEKA;
        folder.succeed(&format!("match {zeka} {zeka} -variant {id} -each nodes=100 -rounds 2 -pgnout g.pgn"));
        let back_rank = |fen: &str| fen.split('/').next().unwrap().to_owned();
        let usual = back_rank(&catalogue::find(id).unwrap().driver().fen());
        assert!(folder.games("g.pgn").iter().all(|game| back_rank(game.tag("FEN").unwrap()) != usual), "{id}");
        folder.succeed("pgn check g.pgn");
    }
}

#[test]
fn san_that_fits_no_move_is_not_taken_for_coordinates() {
    let folder = Folder::new();
    folder.write("g.pgn", "[Variant \"Capablanca\"]\n\n1. Ad3 e5 2. Ne2e4 *");
    let ran = folder.run("pgn check g.pgn --lang en");
    assert_eq!(ran.code, Some(1));
    assert_has(&ran.out, "'Ne2e4' is not one legal move here");
}

#[test]
fn castling_is_read_as_janus_and_modern_chess_write_it() {
    for (id, fen, sans, fen_after) in [
        ("janus", "4k5/10/10/10/10/10/10/R3K4R w KQ - 0 1", ["Kb1", "O-O-O"], "/1KR6R b"),
        ("modern", "4k4/9/9/9/9/9/9/9/R3K3R w KQ - 0 1", ["O-Q-O", "O-O"], "/R4RK2 b"),
        ("modern", "r3k3r/9/9/9/9/9/9/9/4K4 b kq - 0 1", ["O-Q-O", "O-O-O"], "2kr4r/"),
        ("caparandom", "4k5/10/10/10/10/10/10/1R2K5 w B - 0 1", ["e1b1", "O-O-O"], "/2KR6 b"),
    ] {
        for san in sans {
            let mut board = catalogue::find(id).unwrap().driver();
            board.load(fen).unwrap();
            board.play(san).unwrap();
            assert_has(&board.fen(), fen_after);
        }
    }
}

#[test]
fn where_captures_blast_bishops_of_one_colour_can_still_win() {
    let ends = |id: &str, fen: &str| start(id).with_fen(fen, &mut Vec::new()).unwrap().adjudge(0).is_some();
    let bishops = "8/3k1B2/8/5b2/8/8/8/4K3 b - - 0 1";
    assert_eq!([ends("atomic", bishops), ends("chess", bishops)], [false, true]);
    assert!(ends("atomic", "8/3k4/8/8/8/8/8/4K3 b - - 0 1"));
}

/// The rules of the parents are written twice: as data, and as zeka's own code.
#[test]
fn the_lichess_variants_as_data_count_as_their_own_code_does() {
    for id in ["chess", "3check", "kingofthehill", "racingkings", "horde", "atomic", "giveaway", "crazyhouse"] {
        let mut board = catalogue::find(id).unwrap().driver();
        for position in (0..12).flat_map(|seed| random_game(start(id), seed)) {
            board.load(&position.fen()).unwrap();
            let mut moves = [board.legal(), position.legal_moves().iter().map(|&mv| position.move_text(mv)).collect()];
            moves.iter_mut().for_each(|moves| moves.sort());
            assert_eq!(moves[0], moves[1], "{id}: {}", position.fen());
        }
    }
}

fn check_round_trips(position: &Fairy) {
    let fen = position.fen();
    let mut repairs = Vec::new();
    let read = position.with_fen(&fen, &mut repairs).unwrap_or_else(|error| panic!("{fen}: {error}"));
    assert_eq!((read.fen(), read.key(), repairs), (fen.clone(), position.key(), Vec::new()));
    let decoded = position.decode(&position.encode());
    assert_eq!((decoded.key(), decoded.legal_moves()), (position.key(), position.legal_moves()), "{fen}");
    for &mv in position.legal_moves().iter().step_by(11) {
        assert_eq!(position.parse_move(&position.move_text(mv)), Ok(mv), "{fen}");
        assert_eq!(position.parse_move(&position.notation(mv)), Ok(mv), "{fen}");
    }
}

#[test]
fn fens_codes_and_moves_read_back() {
    for (variant, seed) in fairy::built_in().iter().zip(0..) {
        random_game(variant.start(), seed).for_each(|position| check_round_trips(&position));
    }
}

fn exercise(position: &Fairy) {
    assert_eq!(position.is_over(), position.legal_moves().is_empty(), "{}", position.fen());
    assert!(position.evaluate().abs() < 100_000, "{}", position.fen());
    for &mv in position.legal_moves().iter().step_by(7) {
        assert!(position.order_score(mv).abs() < 100_000, "{}", position.fen());
    }
    if position.key().is_multiple_of(40) && !position.is_over() {
        crate::fairy_play::search(position, Limits::nodes(300));
    }
}

#[test]
fn any_file_is_played_or_refused_without_a_panic() {
    let lines: Vec<&str> =
        include_str!("../../src/fairy/variants.ini").lines().filter(|line| line.contains(" = ")).collect();
    let more = [
        "cannon = r",
        "horse = n",
        "customPiece2 = b:gQifN",
        "king = k:W2cF",
        "castlingKingsideFile = a",
        "maxRank = 10",
    ];
    let parents = fairy::built_in();
    let mut rng = fastrand::Rng::with_seed(20);
    let mut played = 0;
    for seed in 0..1_500 {
        let mut text = format!("[x:{}]\n", rng.choice(parents).unwrap().id);
        for _ in 0..rng.usize(1..5) {
            text += &format!("{}\n", if rng.bool() { rng.choice(&lines) } else { rng.choice(&more) }.unwrap());
        }
        if seed % 3 == 0 {
            let at = rng.usize(..text.len());
            text.replace_range(at..=at, rng.choice(["", "9", "-", "*", ":", "=", "[", "ş", "\n", "k"]).unwrap());
        }
        for variant in fairy::read_variants(&text, &|_| false).into_iter().flatten() {
            match variant {
                Ok(variant) => played += random_game(variant.start(), seed).inspect(exercise).count(),
                Err(refusal) => assert!((1..=text.lines().count()).contains(&refusal.line), "{text}"),
            }
        }
    }
    assert!(played > 20_000, "{played}");
}
