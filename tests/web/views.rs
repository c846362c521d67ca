//! Every game's data is enough to play it by touch alone.

use std::collections::{BTreeSet, HashMap};

use pretty_assertions::assert_eq;
use zeka::catalogue;
use zeka::catalogue::view::Act;
use zeka::game::messages::Lang;
use zeka::play::{LiveGame, Reading};
use zeka::records::notation::Notation;
use zeka::records::rulings::Rules;

const PLIES: usize = 120;

fn live(game: &str, fen: &str) -> LiveGame {
    LiveGame::new(catalogue::find(game).unwrap(), Some(fen), Rules::Fide).unwrap().0
}

/// Each way to make `text`, as its cells with what they take: `c3 d3 e3(e3,f3)`.
fn ways_of(live: &LiveGame, text: &str) -> Vec<String> {
    let ways = live.ways().into_iter().filter(|way| way.text == text);
    let leg = |leg: &zeka::catalogue::view::Leg| match &leg.takes[..] {
        [] => leg.cell.clone(),
        takes => format!("{}({})", leg.cell, takes.join(",")),
    };
    ways.map(|way| way.legs.iter().map(leg).collect::<Vec<_>>().join(" ")).collect()
}

fn check_ways(live: &LiveGame) {
    let (ways, place) = (live.ways(), format!("{} in {}", live.game.id, live.fen()));
    let moves: BTreeSet<&String> = ways.iter().map(|way| &way.text).collect();
    assert_eq!(moves.len(), live.legal(Notation::English, Lang::English).len(), "{place}");
    let mut touches = HashMap::new();
    for way in &ways {
        let on_board = |cell: &String| live.view.place_of(cell).is_some() || cell.contains('@');
        assert!(way.legs.iter().all(|leg| on_board(&leg.cell)), "{way:?}, {place}");
        assert_eq!(way.legs.is_empty(), way.text == "0000", "{way:?}, {place}");
        let touched: Vec<_> = way.legs.iter().map(|leg| (&leg.cell, leg.becomes.map(|man| man.kind))).collect();
        assert_eq!(touches.insert(touched, &way.text).unwrap_or(&way.text), &way.text, "{place}");
    }
}

#[test]
fn random_games_have_distinct_ways_and_changes_that_account_for_every_piece() {
    let mut rng = fastrand::Rng::with_seed(9);
    for game in catalogue::all() {
        let (mut live, _) = LiveGame::new(game, None, Rules::Fide).unwrap();
        while live.plies().len() < PLIES && live.verdict(Lang::English).is_none() {
            check_ways(&live);
            let (before, way) = (live.scene(), rng.choice(live.ways()).unwrap());
            live.play(&way.text).unwrap();
            let (after, change) = (live.scene(), live.last_change().unwrap());
            let place = format!("{} after {} in {}", game.id, way.text, live.fen());
            let is_new = way.legs.iter().any(|leg| leg.act == Act::Place || leg.cell.contains('@'));
            // In an explosion the piece that moved is gone too.
            let exploded = change.slides.iter().filter(|slide| !after.men.contains_key(&slide.to)).count();
            assert_eq!(
                before.men.len() + usize::from(is_new),
                after.men.len() + change.taken.len() + exploded,
                "{place}"
            );
            assert_eq!(before.stones.values().sum::<u32>(), after.stones.values().sum::<u32>(), "{place}");
            let mut takes = way.legs.iter().flat_map(|leg| &leg.takes);
            assert!(takes.all(|cell| change.taken.contains_key(cell)), "{place}");
        }
    }
}

#[test]
fn a_position_reads_back_from_its_fen() {
    let mut rng = fastrand::Rng::with_seed(4);
    for game in catalogue::all() {
        let (mut live, _) = LiveGame::new(game, LiveGame::drawn_start(game).as_deref(), Rules::Fide).unwrap();
        while let Some(way) = rng.choice(live.ways()).filter(|_| live.plies().len() < 40) {
            live.play(&way.text).unwrap();
        }
        let loaded = Reading { game, notation: Notation::English, lang: Lang::English }.load(live.fen().as_bytes());
        assert_eq!(loaded.unwrap().games[0].tree.live_after(&[]).unwrap().fen(), live.fen());
    }
}

#[test]
fn every_game_has_its_rules_in_both_languages() {
    for game in catalogue::all() {
        let [english, turkish] = [Lang::English, Lang::Turkish].map(|lang| game.look().brief(lang));
        assert!(english.rules.len() >= 2, "{}", game.id);
        assert_eq!(english.rules.len(), turkish.rules.len(), "{}", game.id);
        assert_ne!(english.summary, turkish.summary);
    }
}

#[test]
fn boards_have_their_lines_and_a_light_square_at_the_right_hand() {
    let view = |id| zeka::catalogue::view::View::of(catalogue::find(id).unwrap());
    let lines = ["nine-mens-morris", "six-mens-morris", "alquerque", "fanorona", "four-stones"]
        .map(|id| view(id).links().len());
    assert_eq!(lines, [32, 20, 56, 108, 16]);
    assert_eq!((view("surakarta").loops().len(), view("hexxagon").cells.len()), (8, 58));
    let chess = view("chess");
    assert_eq!(["h1", "a8", "a1"].map(|cell| chess.is_dark(chess.place_of(cell).unwrap())), [false, false, true]);
}

#[test]
fn a_chain_may_take_any_of_its_routes() {
    let turkish = live("turkish-draughts", "8/8/8/W1b2b2/8/8/w6b/8 w 0");
    assert_eq!(ways_of(&turkish, "a5d5h5h1"), ["a5 d5(c5) h5(f5) h1(h2)", "a5 e5(c5) h5(f5) h1(h2)"]);
    assert_eq!(turkish.read("a5e5h5h1", Notation::English, Lang::English), Ok("a5d5h5h1".to_owned()));
    let ring = live("international-draughts", "W:WK2:B7,8,17,18 0");
    assert_eq!(ways_of(&ring, "2x2x7x8x17x18"), ["2 11(7) 22(17) 13(18) 2(8)", "2 13(8) 22(18) 11(17) 2(7)"]);
}

#[test]
fn choices_are_legs_of_their_own() {
    let fanorona = live("fanorona", "9/9/bbw1bb1b1/9/9 w 6");
    assert_eq!([ways_of(&fanorona, "c3d3A"), ways_of(&fanorona, "c3d3W")], [["c3 d3 e3(e3,f3)"], ["c3 d3 b3(b3,a3)"]]);
    assert_eq!(ways_of(&live("chess", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"), "e1c1"), ["e1 c1", "e1 a1"]);
    assert_eq!(ways_of(&live("chess960", "4k3/8/8/8/8/8/8/5K1R w H - 0 1"), "f1h1"), ["f1 h1"]);
    assert_eq!(ways_of(&live("hexxagon-19", "--2b/-4/1b3/b1b1-/wb1-- w 7"), "b2"), ["b2", "a1 b2"]);
}

#[test]
fn a_surakarta_capture_is_shown_going_round_its_loop() {
    let trail = |fen, text| {
        let mut game = live("surakarta", fen);
        game.play(text).unwrap();
        game.last_change().unwrap().slides.remove(0).trail
    };
    let [step, capture] = ["6/6/6/6/w5/5b w 4", "6/6/6/6/w5/1b3b w 4"].map(|fen| trail(fen, "a2b1"));
    assert_eq!((step.len(), capture.first(), capture.last()), (2, step.first(), step.last()));
    // It passes a whole cell beyond the first file.
    assert_eq!(capture.iter().map(|[x, _]| *x).min(), Some(step[0][0] - 100));
}
