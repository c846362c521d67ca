//! `zeka pgn annotate`: the marks, the better lines and the page.

use pretty_assertions::assert_eq;
use zeka::game::Side;
use zeka::records::arbiter::annotate::{Assessment, Mark};

use crate::support::{Run, movetext, report, reports, zeka};

const SCHOLARS_MATE: &str = "1. e4 e5 2. Fc4 {fil çıktı} Ac6 3. Vh5 (3. Af3) Af6 4. Vxf7++ 1-0\n";

fn annotate(more: &[&str], input: &str) -> Run {
    zeka(&[&["annotate", "-", "--nodes", "5000"], more].concat(), input)
}

#[test]
fn a_mark_follows_the_loss_of_expected_score() {
    let mark = |before, after| Mark::of(Assessment::Centipawns(before), Assessment::Centipawns(after), Side::Black);
    assert_eq!([-200, 30, 60, 120, 300].map(|after| mark(0, after))[..2], [None; 2]);
    assert_eq!([60, 120, 300].map(|after| mark(0, after)), Mark::ALL.map(Some));
    assert_eq!(mark(-1200, -900), None);
    let missed = Mark::of(Assessment::Mate(Side::White, 1), Assessment::Centipawns(1500), Side::White);
    assert_eq!(missed, Some(Mark::Inaccuracy));
}

#[test]
fn a_sacrifice_is_judged_by_what_came_of_it() {
    let (level, mate) = (Assessment::Centipawns(0), Assessment::Mate(Side::White, 3));
    assert_eq!(level.with_hindsight(mate, Side::White, false), Assessment::Mate(Side::White, 4));
    assert_eq!(level.with_hindsight(mate, Side::Black, true), mate);
    assert_eq!(level.with_hindsight(mate, Side::Black, false), level);
}

#[test]
fn a_blunder_gets_its_mark_and_a_legal_better_line_and_the_rest_is_kept() {
    let run = annotate(&[], SCHOLARS_MATE);
    let moves = movetext(&run.out);
    assert!(
        moves.contains("Nf6 $4 {[%eval #1] Blunder. ") && moves.contains("The game was lost here.} (3... "),
        "{moves}"
    );
    assert!(moves.contains("{fil çıktı}") && moves.contains("(3. Nf3)") && moves.ends_with("4. Qxf7# 1-0"), "{moves}");
    let again = report(&run.out);
    assert_eq!((run.status, again.plies, again.fault, again.warnings), (0, 7, None, vec![]));
    assert!(
        movetext(&annotate(&["--to", "tr", "--lang", "tr"], SCHOLARS_MATE).out)
            .contains("Af6 $4 {[%eval #1] Büyük hata.")
    );
}

#[test]
fn a_stalemate_that_throws_away_a_win_is_a_blunder() {
    let run = annotate(&[], "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"]\n1. Qf7 1/2-1/2");
    assert_eq!(movetext(&run.out), "1. Qf7 $4 {Blunder. Qf8# was better.} (1. Qf8#) 1/2-1/2");
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let games = format!(
        "{SCHOLARS_MATE}1. d4 -- 2. e4 e5 *\n[Variant \"atomic\"] 1. Nf3 a6 2. Ne5 *\n[Variant \"mangala\"]\n3 6 1 *\n*"
    );
    let [one, three] = ["1", "3"].map(|threads| annotate(&["--threads", threads], &games).out);
    assert_eq!(one, three);
    assert_eq!(reports(&one).iter().map(|report| report.plies).collect::<Vec<_>>(), [7, 4, 3, 3, 0]);
}

#[test]
fn a_refused_game_is_named_and_the_others_are_annotated() {
    let run = annotate(&[], &format!("1. e5 *\n{SCHOLARS_MATE}"));
    assert!(run.status == 1 && run.err.starts_with("game 1") && report(&run.out).plies == 7, "{run:?}");
}

#[test]
fn the_page_has_a_graph_and_diagrams_and_users_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let attack = r#"<script>alert(\"&\")</script>"#;
    let tags = ["White", "Black", "Event", "Site", "Date", "Round"].map(|name| format!("[{name} \"{attack}\"]\n"));
    let text = tags.concat() + &SCHOLARS_MATE.replace("fil çıktı", "</p><img src=x>").replace("(3. Af3)", "(<b>)");
    assert_eq!(annotate(&["--html", path.to_str().unwrap()], &text).status, 0);
    let page = std::fs::read_to_string(path).unwrap();
    assert!(["<script", "<img", "<b>", "http:", "https:"].iter().all(|markup| !page.contains(markup)), "{page}");
    assert_eq!(page.matches("&lt;script&gt;alert(\"&amp;\")").count(), 8);
    assert!(page.contains("&lt;/p&gt;&lt;img src=x&gt;") && page.contains("Black lost the game with 3... Nf6."));
    assert!(page.contains("<svg class=\"graph\"") && page.contains("<figure id=\"g1-6\"><svg class=\"diagram\""));
}

#[test]
fn the_page_never_replaces_the_input_and_a_failed_run_keeps_the_old_page() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, SCHOLARS_MATE).unwrap();
    let path = file.path().to_str().unwrap();
    assert_eq!(zeka(&["annotate", path, "--html", path], "").status, 2);
    assert_eq!(annotate(&["--html", path], "").status, 2);
    assert_eq!(zeka(&["annotate", "no-such.pgn", "nor-this.pgn", "--html", path], "").status, 2);
    assert_eq!(std::fs::read_to_string(path).unwrap(), SCHOLARS_MATE);
}
