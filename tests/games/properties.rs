//! What must hold in every game, chess and its variants too, over seeded random play.

use std::collections::HashSet;

use fastrand::Rng;
use pretty_assertions::assert_eq;
use zeka::catalogue::{self, Driver, GameInfo};
use zeka::game::limits::{Limits, Signals};
use zeka::game::perft::Perft;
use zeka::game::settings::Settings;

const GAMES: usize = 4;
/// Far more than the no-progress rules let a random game take.
const MOST_PLIES: usize = 20_000;
const DAMAGES: usize = 400;

#[test]
fn random_games_end_and_every_position_reads_back() {
    for (entry, seed) in catalogue::all().zip(0..) {
        let (mut random, mut fens) = (Rng::with_seed(seed), Vec::new());
        for _ in 0..GAMES {
            play_out(entry, &mut random, &mut fens);
        }
        let (mut game, mut refused) = (entry.driver(), 0);
        game.configure(&Settings { hash_mb: 1, ..Settings::default() });
        for _ in 0..DAMAGES {
            let fen = damaged(&fens[random.usize(..fens.len())], &mut random);
            refused += usize::from(!is_playable(entry, &mut *game, &fen, &mut random));
        }
        assert!(0 < refused && refused < DAMAGES, "{} refused {refused} damaged FENs", entry.id);
    }
}

fn play_out(entry: &GameInfo, random: &mut Rng, fens: &mut Vec<String>) {
    let mut game = entry.driver();
    for _ in 0..MOST_PLIES {
        let legal = check_position(entry, &*game);
        fens.push(game.fen());
        if game.outcome().is_some() {
            return;
        }
        let mv = random.choice(legal).expect("a game that is not over has a move");
        assert_eq!(game.spell(&mv).unwrap().text, mv, "{} in {}", entry.id, game.fen());
        game.play(&mv).unwrap();
    }
    panic!("{} has not ended in {}", entry.id, game.fen());
}

/// Returns the legal moves.
fn check_position(entry: &GameInfo, game: &dyn Driver) -> Vec<String> {
    let (fen, legal, mut reloaded) = (game.fen(), game.legal(), entry.driver());
    reloaded.load(&fen).unwrap_or_else(|error| panic!("{}: {error}", entry.id));
    assert_eq!((reloaded.fen(), reloaded.key(), &reloaded.legal()), (fen.clone(), game.key(), &legal), "{}", entry.id);
    assert_eq!(legal.iter().collect::<HashSet<_>>().len(), legal.len(), "{} repeats a move in {fen}", entry.id);
    legal
}

fn damaged(fen: &str, random: &mut Rng) -> String {
    const SCRAPS: [&str; 20] =
        ["w", "b", "W", "B", "K", "0", "1", "2", "9", "48", "255", "65535", "-", "/", ",", ":", " ", "m", "ş", "\0"];
    let mut parts: Vec<String> = fen.chars().map(String::from).collect();
    for _ in 0..random.usize(1..4) {
        let (here, there) = (random.usize(..parts.len()), random.usize(..parts.len()));
        let scrap = SCRAPS[random.usize(..SCRAPS.len())];
        match random.u8(..8) {
            0 => parts[here].clear(),
            1 => parts[here].push_str(scrap),
            2 => parts.truncate(here + 1),
            3 => parts[here] = scrap.to_owned(),
            4 => *parts.last_mut().unwrap() = scrap.to_owned(),
            5 => parts[here..].iter_mut().filter(|part| *part == "b").for_each(|part| *part = "w".to_owned()),
            _ => parts.swap(here, there),
        }
    }
    parts.concat()
}

/// A damaged FEN is refused with a right one, or else it can be counted, searched and played like any other.
fn is_playable(entry: &GameInfo, game: &mut dyn Driver, fen: &str, random: &mut Rng) -> bool {
    if let Err(error) = game.load(fen) {
        assert!(error.to_string().contains("a right one is"), "{}: {error}", entry.id);
        return false;
    }
    assert!(game.drawing().ends_with('\n'));
    let best = game.think(Some(&game.legal()), &Limits::nodes(60), &Signals::start(), &mut |_| {});
    assert_eq!(best.line.is_empty(), game.legal().is_empty(), "{} in {fen}", entry.id);
    let Some((mv, replies)) = random.choice(game.divide(2, &Perft::default()).unwrap()) else {
        assert!(game.outcome().is_some(), "{} in {fen}", entry.id);
        return true;
    };
    game.play(&mv).unwrap();
    assert_eq!(check_position(entry, game).len() as u64, replies, "{} after {mv} in {fen}", entry.id);
    true
}
