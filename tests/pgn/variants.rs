//! The `Variant` tag, for every game in the catalogue.

use pretty_assertions::assert_eq;
use zeka::catalogue;
use zeka::game::messages::{Lang, Say};
use zeka::records::arbiter::{self, FileItem, MoveFormat, Options};
use zeka::records::read::GameResult;

use crate::support::{ENGLISH, TURKISH, convert, fault, final_fen, movetext, report};

#[test]
fn a_random_game_of_every_kind_reads_back_in_every_spelling() {
    let mut random = fastrand::Rng::with_seed(3);
    for game in catalogue::all().flat_map(|game| [game; 3]) {
        let (mut board, mut moves) = (game.driver(), Vec::new());
        while board.outcome().is_none() && moves.len() < 300 {
            let mv = board.spell(&random.choice(board.legal()).unwrap()).unwrap();
            board.play(&mv.text).unwrap();
            moves.push(mv);
        }
        let result = board
            .outcome()
            .map_or("*", |outcome| GameResult::of_winner(outcome.winner.map(|side| game.colour(side))).text());
        let written: Vec<&str> = moves.iter().map(|mv| mv.notation.as_str()).collect();
        let text = format!("[Variant \"{}\"]\n\n{} {result}", game.id, written.join(" "));
        for text in [ENGLISH, TURKISH, MoveFormat::Uci].map(|format| convert(&text, format)) {
            let report = report(&text);
            assert_eq!((report.fault, report.warnings, report.fen), (None, vec![], Some(board.fen())), "{text}");
            assert_eq!(report.standing.ending().is_some(), result != "*", "{text}");
            if let Some(reason) = report.standing.ruling().map(|ruling| ruling.reason) {
                assert_ne!(reason.say(Lang::Turkish), reason.say(Lang::English), "no Turkish in {}", game.id);
            }
        }
        let item = arbiter::items(text.as_bytes(), false, catalogue::chess()).unwrap().next().unwrap().unwrap();
        let FileItem::Game(sheet) = item else { panic!("not a game") };
        let line = arbiter::main_line(&sheet, &Options::default()).unwrap();
        assert_eq!(line.moves, moves.into_iter().map(|mv| mv.text).collect::<Vec<_>>());
    }
}

#[test]
fn the_variant_decides_what_is_legal_and_what_ends_the_game() {
    let under = |name: &str, moves: &str| format!("[Variant \"{name}\"]\n{moves}");
    assert_eq!(fault(&under("Antichess", "1. e4 d5 2. a3")), (3, "a capture is possible, so it is compulsory".into()));
    let hill = under("King of the Hill", "1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Kd4 1-0");
    assert_eq!(report(hill).standing.ending(), Some("variant"));
    let drop = convert(&under("Crazyhouse", "1. e4 Nf6 2. e5 d5 3. exf6 exf6 4. N@f3 @e4"), TURKISH);
    assert!(movetext(&drop).ends_with("4. A@f3 P@e4 *"), "{drop}");
    assert_eq!(final_fen(&under("From Position", "1. e4")), final_fen("1. e4"));
    let shuffled = under("Chess960", "[FEN \"4k3/8/8/8/8/8/8/RK6 w A - 0 1\"]\n1. O-O-O");
    assert_eq!(movetext(&convert(&shuffled, MoveFormat::Uci)), "1. b1a1 *");
    assert_eq!(fault(&under("mangala", "1. 3 2. 9")).0, 2);
}
