//! Won endings are won, with tables and without, and drawn ones look drawn.

use pretty_assertions::assert_eq;
use shakmaty::CastlingMode;
use shakmaty::fen::Fen;
use shakmaty_syzygy::{Tablebase, Wdl};
use zeka::chess::variants::Standard;
use zeka::chess::{Chess, Move, Role};
use zeka::engine::Engine;
use zeka::game::limits::Limits;
use zeka::game::score::Score;
use zeka::game::settings::{Notice, Settings};
use zeka::game::{Ending, Game, Outcome, Record, Searcher, Side};

use crate::best_move;

const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/syzygy");

fn with_tables(path: &str) -> Settings {
    Settings { syzygy_path: path.to_owned(), ..Settings::default() }
}

fn play_out(engine: &mut Engine<Standard>, start: Chess, limits: &Limits) -> Outcome {
    let mut record = Record::new(start);
    loop {
        record.play(best_move(engine, &record, limits.clone()).line[0]);
        if let Some(outcome) = record.outcome() {
            return outcome;
        }
    }
}

#[test]
fn a_bare_king_is_mated_without_tables() {
    let mut engine = Engine::new(&Settings::default()).unwrap();
    for men in ["Q3K3", "R3K3", "2B1KB2"] {
        let start = Chess::from_fen(&format!("8/8/8/3k4/8/8/8/{men} w - - 0 1")).unwrap();
        assert_eq!(
            play_out(&mut engine, start, &Limits::nodes(20_000)),
            Outcome::win(Side::White, Ending::Checkmate),
            "{men}"
        );
    }
}

#[test]
fn bishop_and_knight_mate_inside_fifty_moves() {
    let mut engine = Engine::new(&Settings::default()).unwrap();
    for board in ["8/2N4K/8/8/4B3/8/8/2k5", "B7/8/7K/8/8/8/3k1N2/8", "8/8/N7/2K5/5k2/8/5B2/8"] {
        let start = Chess::from_fen(&format!("{board} w - - 0 1")).unwrap();
        assert_eq!(play_out(&mut engine, start, &Limits::nodes(20_000)).winner, Some(Side::White), "{board}");
    }
}

#[test]
fn mates_kept_from_earlier_moves_do_not_grow_past_fifty_moves() {
    let mut players = [150_000, 20_000].map(|nodes| (Engine::new(&Settings::default()).unwrap(), Limits::nodes(nodes)));
    let mut record = Record::new(Chess::from_fen("8/7N/8/8/3k4/8/3B4/4K3 w - - 0 1").unwrap());
    while record.outcome().is_none() {
        let (engine, limits) = &mut players[record.past().len() % 2];
        let best = best_move(engine, &record, limits.clone());
        assert!(!matches!(best.score, Score::Mate(51..)), "{} in {}", best.score, record.position().fen());
        record.play(best.line[0]);
    }
    assert_eq!(record.outcome(), Some(Outcome::win(Side::White, Ending::Checkmate)));
}

fn random_ending(rng: &mut fastrand::Rng) -> Option<Chess> {
    let mut squares = ['1'; 64];
    let others = [rng.choice(*b"QRBNP")?, rng.choice(*b"QRBNPqrbnp")?].map(char::from);
    squares[..4].copy_from_slice(&['K', 'k', others[0], others[1]]);
    rng.shuffle(&mut squares);
    let rank = |squares: &[char]| {
        (2..=8).rev().fold(String::from_iter(squares), |text, run| text.replace(&"1".repeat(run), &run.to_string()))
    };
    Chess::from_fen(&format!("{} w - - 0 1", squares.chunks(8).map(rank).collect::<Vec<_>>().join("/"))).ok()
}

fn endings(result: Wdl) -> impl Iterator<Item = Chess> {
    let mut referee = Tablebase::<shakmaty::Chess>::new();
    referee.add_directory(TABLES).unwrap();
    let has_result = move |start: &Chess| {
        let position = start.fen().parse::<Fen>().unwrap().into_position(CastlingMode::Standard);
        position.is_ok_and(|position| referee.probe_wdl_after_zeroing(&position).is_ok_and(|wdl| wdl == result))
    };
    let mut rng = fastrand::Rng::with_seed(5);
    std::iter::repeat_with(move || random_ending(&mut rng)).flatten().filter(has_result)
}

fn looks_drawn(engine: &mut Engine<Standard>, start: Chess) -> bool {
    engine.forget();
    matches!(best_move(engine, &Record::new(start), Limits::nodes(200_000)).score, Score::Centipawns(-99..=99))
}

#[test_with::path(../shared/data/syzygy)]
#[test]
fn drawn_endings_of_four_men_score_under_a_pawn_without_tables() {
    let mut engine = Engine::new(&Settings::default()).unwrap();
    let starts = endings(Wdl::Draw).filter(|start| Record::new(*start).outcome().is_none()).take(60);
    let misjudged: Vec<_> = starts.filter(|&start| !looks_drawn(&mut engine, start)).map(|start| start.fen()).collect();
    assert!(misjudged.len() <= 3, "{misjudged:?}");
}

#[test]
fn philidor_vancura_and_pawns_on_the_seventh_score_under_a_pawn() {
    let mut engine = Engine::new(&Settings::default()).unwrap();
    for fen in
        ["4k3/R7/7r/3KP3/8/8/8/8 w", "R7/6k1/P4r2/8/2K5/8/8/8 w", "7K/8/8/8/8/4Q3/2p5/1k6 w", "7K/8/8/8/8/4Q3/p7/1k6 w"]
    {
        assert!(looks_drawn(&mut engine, Chess::from_fen(&format!("{fen} - - 0 1")).unwrap()), "{fen}");
    }
}

#[test]
fn a_queen_beats_a_rook() {
    let mut engine = Engine::new(&Settings::default()).unwrap();
    let start = Chess::from_fen("8/8/8/3rk3/8/8/8/K1Q5 w - - 0 1").unwrap();
    assert_eq!(play_out(&mut engine, start, &Limits::nodes(100_000)), Outcome::win(Side::White, Ending::Checkmate));
}

fn win_random_endings_at_depth_one(count: usize) {
    let mut engine = Engine::new(&with_tables(TABLES)).unwrap();
    for start in endings(Wdl::Win).take(count) {
        assert_eq!(play_out(&mut engine, start, &Limits::depth(1)).winner, Some(Side::White), "{}", start.fen());
    }
}

#[test_with::path(../shared/data/syzygy)]
#[test]
fn with_tables_won_endings_are_won() {
    win_random_endings_at_depth_one(20);
}

#[test]
#[ignore = "takes a minute, and needs the Syzygy tables"]
fn with_tables_200_won_endings_are_won() {
    win_random_endings_at_depth_one(200);
}

#[test]
fn a_missing_folder_and_a_damaged_table_are_reported_and_harmless() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["KRvK.rtbw", "KRvK.rtbz"] {
        std::fs::write(folder.path().join(name), [7; 208]).unwrap();
    }
    for path in [folder.path().join("missing"), folder.path().to_owned()] {
        let mut engine = Engine::default();
        let mut notices = engine.configure(&with_tables(path.to_str().unwrap()));
        let start = Chess::from_fen("6k1/8/6K1/8/8/8/8/R7 w - - 0 1").unwrap();
        assert_eq!(play_out(&mut engine, start, &Limits::depth(3)).winner, Some(Side::White));
        notices.extend(engine.take_notices());
        assert!(notices.iter().any(|notice| matches!(notice, Notice::Warning(_))), "{notices:?}");
    }
}

/// The queens and rooks that the other side can take after `mv` and keep something.
fn hangs_major_piece(position: &Chess, mv: Move) -> bool {
    let next = position.after(mv);
    let wins_it = |&reply: &Move| {
        let after = next.after(reply);
        let is_retaken = after.legal_moves().iter().any(|&again| after.captured(again).is_some());
        matches!(next.captured(reply), Some(Role::Queen | Role::Rook)) && !is_retaken
    };
    next.legal_moves().iter().any(wins_it) && !matches!(position.captured(mv), Some(Role::Queen | Role::Rook))
}

#[test_with::path(../shared/data/syzygy)]
#[test]
fn tables_hide_no_mate_and_shed_no_major_piece_in_200_won_positions() {
    let mut engines = [Settings::default(), with_tables(TABLES)].map(|settings| Engine::new(&settings).unwrap());
    let mut mates = 0;
    for start in endings(Wdl::Win).take(200) {
        let [without, with] = engines.each_mut().map(|engine| {
            engine.forget();
            best_move(engine, &Record::new(start), Limits::depth(10))
        });
        if let Score::Mate(moves) = without.score {
            assert!(matches!(with.score, Score::Mate(found) if found <= moves), "{}: {with:?}", start.fen());
            mates += 1;
        }
        let is_forced = start.legal_moves().iter().all(|&mv| hangs_major_piece(&start, mv));
        let mates_soonest = matches!(with.score, Score::Mate(_));
        assert!(!hangs_major_piece(&start, with.line[0]) || mates_soonest || is_forced, "{}", start.fen());
    }
    println!("{mates} mates");
    assert!(mates >= 20);
}
