//! Seeded random games that another library writes, through every spelling and back.

use pretty_assertions::assert_eq;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, EnPassantMode, Position};
use zeka::records::arbiter::MoveFormat;

use crate::support::{ENGLISH, TURKISH, convert, movetext, report};

const GAMES: u64 = 2_000;
const REMARKS: [&str; 5] = ["{Nf3 was K's idea}", "{şaşırdı; (Af3?) \"iyi\"}", "{[%clk 0:01:02]}", "$14", "{(=)}"];

/// Appends up to `plies` moves in the form that `convert` gives them, and returns the last position.
fn line(random: &mut fastrand::Rng, mut board: Chess, plies: usize, depth: usize, words: &mut Vec<String>) -> Chess {
    let mut needs_number = true;
    for _ in 0..plies {
        let Some(mv) = random.choice(board.legal_moves()).filter(|_| !board.is_insufficient_material()) else { break };
        if board.turn().is_white() || needs_number {
            words.push(format!("{}{}", board.fullmoves(), board.turn().fold_wb(".", "...")));
        }
        let before = board.clone();
        words.push(SanPlus::from_move_and_play_unchecked(&mut board, mv).to_string());
        let remark = random.choice(REMARKS).filter(|_| random.u8(..20) == 0);
        words.extend(remark.map(str::to_owned));
        needs_number = remark.is_some_and(|remark| remark.starts_with('{'));
        if depth < 3 && random.u8(..30) == 0 {
            let (mut inner, length) = (Vec::new(), random.usize(1..8));
            line(random, before, length, depth + 1, &mut inner);
            words.push(format!("({})", inner.join(" ")));
            needs_number = true;
        }
    }
    board
}

#[test]
fn english_to_turkish_or_uci_and_back_loses_nothing() {
    for seed in 0..GAMES {
        let (mut random, mut words) = (fastrand::Rng::with_seed(seed), Vec::new());
        let plies = random.usize(1..400);
        let last = line(&mut random, Chess::default(), plies, 0, &mut words);
        let moves = words.join(" ") + " *";
        let english = convert(&format!("[White \"İpek \\\"{seed}\\\"\"]\n[Board \"3\"]\n{moves}"), ENGLISH);
        assert_eq!(movetext(&english), moves);
        assert!(english.contains(&format!("[White \"İpek \\\"{seed}\\\"\"]\n")) && english.contains("[Board \"3\"]\n"));
        for format in [TURKISH, MoveFormat::Uci] {
            let other = convert(&english, format);
            assert_eq!(convert(&other, ENGLISH), english);
            let fen = shakmaty::fen::Fen::from_position(&last, EnPassantMode::Legal).to_string();
            assert_eq!(report(&other).fen, Some(fen));
        }
    }
}
