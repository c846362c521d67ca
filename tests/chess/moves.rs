//! Spellings of moves, reasons for refusing them, and endings.

use pretty_assertions::assert_eq;
use zeka::chess::Chess;
use zeka::game::{CastlingStyle, Ending, Game, Record};

#[test]
fn castling_is_read_in_every_spelling_and_written_in_the_chosen_one() {
    let position = Chess::from_fen("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1").unwrap();
    let castle = position.parse_move("e1g1").unwrap();
    for text in ["e1h1", "O-O", "0-0", "E1G1"] {
        assert_eq!(position.parse_move(text), Ok(castle));
    }
    let styles = [CastlingStyle::KingSteps, CastlingStyle::KingTakesRook, CastlingStyle::Letters];
    assert_eq!(styles.map(|style| position.with_castling_style(style).move_text(castle)), ["e1g1", "e1h1", "O-O"]);
}

#[test]
fn a_one_square_king_move_is_never_castling() {
    let position = Chess::from_fen("4k3/8/8/8/8/8/8/5K1R w K - 0 1").unwrap();
    assert_eq!(position.notation(position.parse_move("f1g1").unwrap()), "Kg1");
    assert_eq!(position.move_text(position.parse_move("O-O").unwrap()), "f1h1");
}

#[test]
fn an_illegal_move_is_explained() {
    for (fen, text, reason) in [
        ("4k3/8/2n5/1B6/8/8/8/4K3 b", "c6d4", "the knight on c6 is pinned by the bishop on b5"),
        ("4k3/8/8/8/2b5/8/8/4K2R w K", "e1g1", "the king would cross f1, which the bishop on c4 attacks"),
        ("4k3/8/8/8/8/8/8/4K2R w -", "e1g1", "right to castle"),
        ("4k3/8/8/8/8/8/8/RN2K3 w Q", "O-O-O", "blocked by the knight on b1"),
        ("6k1/8/8/1K1Pp2r/8/8/8/8 w - e6", "d5e6", "en passant uncovers the king to the rook on h5"),
        ("6k1/8/8/3Pp3/8/8/8/K7 w - -", "d5e6", "right after"),
        ("6k1/P7/8/8/8/8/8/K7 w", "a7a8", "must promote"),
        ("6k1/P7/8/8/8/8/8/K7 w", "a7a8k", "cannot become a king"),
        ("r5k1/8/8/8/8/8/7P/K7 w", "h2h3", "stays in check from the rook on a8"),
        ("1r4k1/8/8/8/8/8/8/K7 w", "a1b1", "would stand on b1"),
        ("6k1/8/8/8/8/8/8/K7 w", "e2e4", "no piece on e2"),
        ("6k1/8/8/8/8/8/8/K7 w", "Q@e4", "no queen to drop"),
        ("6k1/8/8/8/8/8/8/K7 w", "0000", "unreadable"),
    ] {
        let error = Chess::from_fen(fen).unwrap().parse_move(text).unwrap_err().to_string();
        assert!(error.contains(reason) && error.contains(text), "{error}");
    }
}

fn ending(fen: &str, moves: &str) -> Option<Ending> {
    let mut record = Record::new(Chess::from_fen(fen).unwrap());
    for text in moves.split_whitespace() {
        record.play(record.position().parse_san(text).unwrap());
    }
    record.outcome().map(|outcome| outcome.ending)
}

#[test]
fn games_end_by_the_rules() {
    const ROOK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w";
    assert_eq!(ending(&format!("{ROOK} - - 99 80"), "Ra8#"), Some(Ending::Checkmate));
    assert_eq!(ending(&format!("{ROOK} - - 99 80"), "Ra7"), Some(Ending::NoProgress));
    let there_and_back = "Ra2 Kf8 Ra1 Kg8 Ra2 Kf8 Ra1 Kg8";
    assert_eq!(ending(&format!("{ROOK} -"), there_and_back), Some(Ending::Repetition));
    assert_eq!(ending(&format!("{ROOK} Q"), there_and_back), None, "the first position could still castle");
    assert_eq!(ending("k7/8/8/8/8/8/1r6/KB6 w", "Kxb2"), Some(Ending::InsufficientMaterial));
    assert_eq!(ending("k7/8/8/8/8/8/8/KNN5 w", ""), None);
    assert_eq!(ending("k7/8/8/2Q5/8/8/8/K7 w", "Qb6"), Some(Ending::Stalemate));
}
