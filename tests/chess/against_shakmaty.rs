//! Random games in which every position is held against shakmaty.

use pretty_assertions::assert_eq;
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::variant::{Variant as Theirs, VariantPosition};
use shakmaty::{CastlingMode, Color, EnPassantMode, Position as _};
use zeka::chess::variants::*;
use zeka::chess::{Chess, Position, chess960_fen};
use zeka::game::perft::count_plainly;
use zeka::game::{CastlingStyle, Game, Side};

fn load(variant: Theirs, fen: &str) -> VariantPosition {
    let setup = fen.parse::<Fen>().unwrap().into_setup();
    VariantPosition::from_setup(variant, setup, CastlingMode::Chess960).unwrap_or_else(|error| panic!("{fen}: {error}"))
}

fn compare<V: Variant>(ours: &Position<V>, theirs: &VariantPosition) {
    let fen = ours.fen();
    let reread = fen.parse::<Fen>().unwrap();
    assert_eq!(reread.to_string(), Fen::from_position(theirs, EnPassantMode::Legal).to_string());
    assert_eq!(Position::<V>::from_fen(&fen).as_ref(), Ok(ours), "a reload differs");

    let in_960 = ours.with_castling_style(CastlingStyle::KingTakesRook);
    let bare = |san: &str| san.trim_end_matches(['+', '#']).trim_start_matches('P').to_owned();
    let mut our_moves: Vec<_> =
        ours.legal_moves().iter().map(|&mv| (in_960.move_text(mv), bare(&ours.notation(mv)))).collect();
    let spell = |&mv: &shakmaty::Move| {
        (mv.to_uci(CastlingMode::Chess960).to_string(), bare(&SanPlus::from_move(theirs.clone(), mv).to_string()))
    };
    let mut their_moves: Vec<_> = theirs.legal_moves().iter().map(spell).collect();
    our_moves.sort();
    their_moves.sort();
    assert_eq!(our_moves, their_moves, "{fen}");
    assert_eq!(ours.count_moves(), our_moves.len(), "{fen}");
    assert_eq!(ours.is_check(), theirs.is_check(), "{fen}");

    let outcome = if our_moves.is_empty() { Some(ours.result()) } else { ours.adjudge(0) };
    if ours.halfmove_clock() < 100 {
        assert_eq!(outcome.map_or("*", |outcome| outcome.score_text()), theirs.outcome().as_str(), "{fen}");
    }
    if V::IS_STANDARD {
        for (side, color) in [(Side::White, Color::White), (Side::Black, Color::Black)] {
            assert_eq!(ours.can_win(side), !theirs.has_insufficient_material(color), "{fen}");
        }
    }
}

fn play_games<V: Variant>(variant: Theirs, games: u64, start: impl Fn(&mut fastrand::Rng) -> String) {
    for seed in 0..games {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut ours = Position::<V>::from_fen(&start(&mut rng)).unwrap();
        let mut theirs = load(variant, &ours.fen());
        for _ in 0..300 {
            compare(&ours, &theirs);
            let Some(&mv) = rng.choice(ours.legal_moves().iter()) else { break };
            for style in [CastlingStyle::KingSteps, CastlingStyle::KingTakesRook, CastlingStyle::Letters] {
                assert_eq!(ours.parse_move(&ours.with_castling_style(style).move_text(mv)), Ok(mv));
            }
            assert_eq!(ours.parse_san(&ours.notation(mv)), Ok(mv));
            let same = mv.to_string().parse::<shakmaty::uci::UciMove>().unwrap().to_move(&theirs).unwrap();
            theirs.play_unchecked(same);
            ours = ours.after(mv);
        }
    }
}

fn play_from_the_start<V: Variant>(variant: Theirs) {
    play_games::<V>(variant, 30, |_| V::START.to_owned());
}

fn random_chess960(rng: &mut fastrand::Rng) -> String {
    chess960_fen(rng.u32(..960), rng.u32(..960))
}

#[test]
fn chess_and_chess960() {
    play_from_the_start::<Standard>(Theirs::Chess);
    play_games::<Standard>(Theirs::Chess, 60, random_chess960);
}

#[test]
fn variants() {
    play_from_the_start::<ThreeCheck>(Theirs::ThreeCheck);
    play_from_the_start::<KingOfTheHill>(Theirs::KingOfTheHill);
    play_from_the_start::<RacingKings>(Theirs::RacingKings);
    play_from_the_start::<Horde>(Theirs::Horde);
    play_from_the_start::<Atomic>(Theirs::Atomic);
    play_from_the_start::<Antichess>(Theirs::Antichess);
    play_from_the_start::<Crazyhouse>(Theirs::Crazyhouse);
    play_games::<Atomic>(Theirs::Atomic, 60, random_chess960);
}

#[test]
fn the_fast_perft_counts_what_playing_every_move_does() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..400 {
        let mut position = Chess::from_fen(&random_chess960(&mut rng)).unwrap();
        for _ in 0..200 {
            assert_eq!(position.perft(2), count_plainly(&position, 2), "{}", position.fen());
            let Some(&mv) = rng.choice(position.legal_moves().iter()) else { break };
            position = position.after(mv);
        }
    }
}
