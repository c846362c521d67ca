//! Finding a game by name, and what a wrong FEN or move is told.

use pretty_assertions::assert_eq;
use zeka::catalogue::find;

#[test]
fn every_name_finds_its_own_game() {
    for entry in crate::board_games() {
        for name in [entry.id, entry.name, entry.name_tr].iter().chain(entry.aliases) {
            assert_eq!(find(name).unwrap().id, entry.id);
            assert_eq!(find(&name.to_uppercase()).unwrap().id, entry.id);
        }
    }
    assert_eq!(find("turk damasi").unwrap().id, "turkish-draughts");
    assert_eq!(find("ÇİN DAMASI").unwrap().id, "corners");
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    for (name, meant) in [("mancala", "mangala"), ("otello", "othello"), ("dokuz tash", "nine-mens-morris")] {
        let error = find(name).unwrap_err().to_string();
        assert!(error.contains(&format!("did you mean '{meant}'")), "{error}");
    }
    assert!(!find("backgammon").unwrap_err().to_string().contains("did you mean"));
}

#[test]
fn a_refused_fen_names_its_fault_and_shows_a_right_one() {
    for (id, fen, fault) in [
        ("ko-no", "bbbbb/5/5/wwwww w 0", "must have 5 ranks, not 4"),
        ("ko-no", "bbbbb/5/4/5/wwwww w 0", "rank 3 must have 5 files, not 4"),
        ("ko-no", "bbbbb/5/5/5/wwwww x 0", "must be w or b"),
        ("ko-no", "bbbbb/5/5/5/wwwww w -1", "no-progress counter"),
        ("othello", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "rank 8 holds 'r'"),
        ("othello", "8/8/8/3wb3/3bw3/8/8/8 w 0", "one field too many"),
        ("turkish-draughts", "w7/b7/8/8/8/8/8/8 w 0", "man on a8 is on its far rank"),
        ("international-draughts", "W:W31,31:B1", "square 31 is listed twice"),
        ("international-draughts", "W:W51:B1", "'51' is not a square"),
        ("six-mens-morris", "5/-3-/2-2/-3-/1-1-1 w 6 6 0", "no point on file b"),
        ("three-mens-morris", "w2/3/3 b 3 3 0", "4 pieces on the board and in hand"),
        ("mangala", "4,4,4,4,4,4/4,4,4,4,4,4 w 1 0", "49 stones"),
        ("victorious-4x4", "4/4/4/4 w p 1 0 0", "in phase p"),
    ] {
        let mut game = find(id).unwrap().driver();
        let (start, error) = (game.fen(), game.load(fen).unwrap_err().to_string());
        assert!(error.contains(fault) && error.contains(&start), "{error}");
        assert_eq!(game.fen(), start);
    }
}

#[test]
fn a_refused_move_is_shown_a_legal_one() {
    for entry in crate::board_games() {
        let mut game = entry.driver();
        let error = game.play("z9z9").unwrap_err().to_string();
        let shown = error.split(';').nth(1).unwrap().rsplit(' ').next().unwrap();
        assert!(error.contains("'z9z9'") && game.play(shown).is_ok(), "{error}");
    }
}
