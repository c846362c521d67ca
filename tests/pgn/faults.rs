//! Why a move is refused, what was probably meant, and what is only odd.

use pretty_assertions::assert_eq;
use zeka::game::messages::{Lang, Say};

use crate::support::{ENGLISH, convert, fault, from, movetext, report};

fn meant(text: &str) -> Vec<String> {
    report(text).fault.unwrap().meant
}

fn warnings(text: &str) -> Vec<String> {
    let report = report(text);
    assert_eq!(report.fault, None);
    report.warnings.iter().map(|warning| warning.say(Lang::English)).collect()
}

#[test]
fn each_fault_has_its_reason() {
    let games = [
        ("e4 e5 Nf3 Nc6 Bb5 d6 O-O Nd4", "the knight on c6 is pinned by the bishop on b5"),
        ("e4 f5 Qh5+ a6", "the king stays in check from the queen on h5"),
        ("e4 e5 Ke2 Qg5 Ke3", "the king would stand on e3, which the queen on g5 attacks"),
        ("Bc4", "the pawn on e2 is in the way"),
        ("e4 e5 e5", "the pawn on e5 is in the way"),
        ("e5", "the pawn on e2 does not move that way"),
        ("Nd4", "no knight can reach d4"),
        ("Nd2", "the pawn on d2 is the mover's own"),
        ("Ncf3", "White has no knight where the move starts"),
        ("Bg1f3", "White has no bishop where the move starts"),
        ("e3e4", "there is no piece on e3"),
        ("e7e5", "the pawn on e7 is the opponent's"),
        ("e4 e5 exd5", "a pawn goes diagonally only to capture, and there is nothing to take on d5"),
        ("e4=Q", "only a pawn that reaches the last rank promotes"),
        ("O-O", "castling is blocked by the bishop on f1"),
        ("Nf3 a6 d3 a5 Nd2", "it is ambiguous: more than one knight can go to d2"),
        ("f3 e5 g4 Qh4# a3", "the game is over"),
        ("e4 e5 Nz3", "this is not a move in algebraic notation"),
        ("e4 N@f6", "there is no knight to drop"),
    ];
    for (moves, reason) in games {
        assert_eq!(fault(moves), (moves.split(' ').count(), reason.to_owned()));
    }
    let positions = [
        ("4k3/P7/8/8/8/8/8/4K3 w - -", "a8", "a pawn that reaches the last rank must promote"),
        ("4k3/P7/8/8/8/8/8/4K3 w - -", "a8=Ş", "a pawn cannot become a king"),
        ("4k3/P7/8/8/8/8/8/4K3 w - -", "Qd1", "White has no queen"),
        ("8/8/8/K2pP2r/8/8/8/4k3 w - d6", "exd6", "en passant uncovers the king to the rook on h5"),
    ];
    for (fen, mv, reason) in positions {
        assert_eq!(fault(&from(fen, mv)), (1, reason.to_owned()));
    }
}

#[test]
fn the_reason_comes_in_turkish_too() {
    let fault = report("1. e4 e5 2. Af3 Ac6 3. Fb5 d6 4. 0-0 Ad4").fault.unwrap();
    let reason = "c6 karesindeki at açmazda: oynarsa b5 karesindeki fil şahı tehdit eder";
    assert_eq!(fault.problem.say(Lang::Turkish), reason);
}

#[test]
fn a_pinned_rival_makes_no_move_ambiguous() {
    assert_eq!(report("1. e4 e5 2. d3 Bb4+ 3. Nc3 a6 4. Ne2").fault, None);
}

#[test]
fn the_moves_probably_meant_are_legal_and_near() {
    assert_eq!(meant("1. Nf3 a6 2. d3 a5 3. Nd2"), ["Nbd2", "Nfd2"]);
    assert_eq!(meant("1. e4 Af3")[0], "Af6");
    assert_eq!(meant("1. nf3")[0], "Nf3");
    assert_eq!(meant("1. E4")[0], "e4");
    assert_eq!(meant("1. e4 e5 2. Af3 Ac6 3. Ke2")[..1], ["Şe2"]);
    assert_eq!(meant("1. Nf3 Ac6")[0], "Nc6");
    assert_eq!(meant("1. e4 d5 2. d5")[..1], ["exd5"]);
    assert_eq!(meant(&from("4k3/P7/8/8/8/8/8/4K3 w - -", "a8")), ["a8=B", "a8=N", "a8=Q+", "a8=R+"]);
    assert_eq!(meant(&from("4k3/8/8/8/8/8/8/4K2R w K -", "O-O-O")), ["O-O"]);
    assert_eq!(meant("1. Qh5"), Vec::<String>::new());
}

#[test]
fn the_moves_that_follow_choose_among_those_meant() {
    assert_eq!(meant("1. Nf3 a6 2. d3 a5 3. Nd2 a4 4. Nc3 h6"), ["Nfd2", "Nbd2"]);
}

#[test]
fn a_missing_move_and_a_capture_of_nothing_are_pointed_out() {
    let missing = "the number 2 stands where move 1... is due; a move may be missing or doubled";
    assert_eq!(warnings("1. e4 2. e5 3. Nf3"), [missing]);
    assert_eq!(warnings("1. e4 e5 2. Nxf3"), ["2. 'Nxf3' is written as a capture, but takes nothing"]);
    assert_eq!(warnings(&from("4k3/8/8/8/8/8/4P3/4K3 w - - 0 30", "1. e4 Kd7 2. e5")), Vec::<String>::new());
}

#[test]
fn an_illegal_variation_is_a_warning_and_its_text_is_kept() {
    let text = "1. e4 (1. d4 d5 2. Ke3 (2. c4) e6) (1. Nd4 a6) (çok düşündü) e5 *";
    let [first, second] = &warnings(text)[..] else { panic!("two warnings") };
    assert_eq!(first, "a variation is read only up to 2. 'Ke3': the king on e1 does not move that way");
    assert!(second.contains("1. 'Nd4'"));
    let converted = "1. e4 (1. d4 d5 {Ke3 (2. c4) e6}) {1. Nd4 a6} {çok düşündü} 1... e5 *";
    assert_eq!(movetext(&convert(text, ENGLISH)), converted);
}
