//! Every board game's perft file, to a node cap.

use pretty_assertions::assert_eq;
use zeka::game::perft::Perft;

const MAX_NODES: u64 = 200_000;

#[test]
fn every_game_matches_its_perft_file() {
    for entry in crate::board_games() {
        let text = std::fs::read_to_string(format!("{}/perft/{}.epd", env!("CARGO_MANIFEST_DIR"), entry.id)).unwrap();
        let (mut game, mut checked) = (entry.driver(), 0);
        let start = game.fen();
        for (index, line) in text.lines().enumerate() {
            let mut fields = line.split(';');
            game.load(fields.next().unwrap()).unwrap();
            assert!(index > 0 || game.fen() == start, "{} starts from {start}, not {line}", entry.id);
            for (depth, count) in fields.map(|field| field.trim()[1..].split_once(' ').unwrap()) {
                let count: u64 = count.parse().unwrap();
                if count <= MAX_NODES {
                    let counts = game.divide(depth.parse().unwrap(), &Perft::default()).unwrap();
                    let total: u64 = counts.iter().map(|(_, count)| count).sum();
                    assert_eq!(total, count, "{}: {line} at depth {depth}", entry.id);
                    checked += 1;
                }
            }
        }
        assert!(checked >= 8, "{} has only {checked} counts", entry.id);
    }
}
