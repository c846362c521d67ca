//! EPD records, and movetext of games other than chess.

use pretty_assertions::assert_eq;
use zeka::records::read::{EpdRecord, Games, MoveDialect, ReadError, Records};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn records(text: &str, dialect: MoveDialect) -> Vec<EpdRecord> {
    Records::new(text.as_bytes(), dialect).collect::<Result<_, _>>().unwrap()
}

#[test]
fn four_or_six_fields_comments_quoted_semicolons_and_no_last_semicolon() {
    let text = format!(
        "# a \"suite\n{START} bm Af3 Qh7#; id \"a;b # c\"; xyz\r\n\n{START} 3 9 ;D1 20 ;D2 400 # note\r{START} hmvc 7; fmvn 12;"
    );
    let [first, second, third] = &records(&text, MoveDialect::Chess)[..] else { panic!("three records") };
    assert_eq!((first.line, first.fen.as_str(), first.operand("id")), (2, START, Some("a;b # c")));
    assert_eq!(first.operations[0].operands, ["Af3", "Qh7#"]);
    assert_eq!(first.operations[2].opcode, "xyz");
    assert_eq!((second.line, &second.fen, second.operand("D2")), (4, &format!("{START} 3 9"), Some("400")));
    assert_eq!(third.fen, format!("{START} 7 12"));
}

#[test]
fn a_bad_line_is_refused_alone() {
    let text = format!("{START} id \"open\n{}\n{START}\n", "x".repeat(3 << 20));
    let items: Vec<_> = Records::new(text.as_bytes(), MoveDialect::Chess).collect();
    assert!(matches!(
        items[..],
        [Err(ReadError::OpenQuote(1)), Err(ReadError::LongLine(2)), Ok(EpdRecord { line: 3, .. })]
    ));
}

#[test]
fn every_perft_suite_splits_into_a_fen_and_depths() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/perft")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "epd") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let fens: Vec<_> = text.lines().filter(|l| !l.starts_with('#')).filter_map(|l| l.split_once(" ;")).collect();
        let dialect = if fens[0].0.contains('k') { MoveDialect::Chess } else { MoveDialect::Board };
        let read: Vec<_> = records(&text, dialect).into_iter().map(|record| record.fen).collect();
        assert_eq!(read, fens.iter().map(|(fen, _)| *fen).collect::<Vec<_>>(), "{}", path.display());
    }
}

#[test]
fn a_board_games_moves_may_be_numbers() {
    let text = "[Variant \"mangala\"]\n\n1. 3 2. 6 {book} 2... 1 3. 32-28 28x19 4. 0000 d2xg7 1-0\n\n1. 4 *";
    let games: Vec<_> = Games::new(text.as_bytes(), MoveDialect::Board).map(Result::unwrap).collect();
    assert_eq!(games[0].main_line().collect::<Vec<_>>(), ["3", "6", "1", "32-28", "28x19", "0000", "d2xg7"]);
    assert_eq!((games[1].number, games[1].line, games[1].main_line().count()), (2, 5, 1));
}
