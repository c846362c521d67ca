//! What stands where, read from a FEN that a game has written.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::looks::{Surface, Tally};
use super::{Place, View, grid_name, pit_name, store_name};
use crate::game::Side;

const CHESS_VALUES: [(char, i32); 5] = [('q', 9), ('r', 5), ('b', 3), ('n', 3), ('p', 1)];
const CHECKS_TO_WIN: u32 = 3;

/// A piece. In JSON it is its side's letter and its kind: `wq`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub side: Side,
    /// A chess piece's English letter in lower case, [`Man::PLAIN`] or [`Man::CROWNED`].
    pub kind: char,
}

impl Man {
    pub const PLAIN: char = 'm';
    pub const CROWNED: char = 'c';

    fn of_chess(letter: char) -> Man {
        Man {
            side: if letter.is_ascii_uppercase() { Side::White } else { Side::Black },
            kind: letter.to_ascii_lowercase(),
        }
    }

    fn of_board_game(side: &str, is_crowned: bool) -> Man {
        let side = if side.eq_ignore_ascii_case("w") { Side::White } else { Side::Black };
        Man { side, kind: if is_crowned { Man::CROWNED } else { Man::PLAIN } }
    }

    /// The name of the place in its owner's hand where it waits.
    pub fn hand_name(self) -> String {
        format!("{}@{}", self.side.letter(), self.kind)
    }
}

impl Serialize for Man {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}{}", self.side.letter(), self.kind))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Scene {
    pub men: BTreeMap<String, Man>,
    /// The number in each pit and store.
    pub stones: BTreeMap<String, u32>,
    /// What each side can still bring in. `None` in a game without hands.
    pub hands: Option<[Vec<Man>; 2]>,
    /// Each side's number for the look's tally.
    pub tally: [u32; 2],
}

/// Each point of a FEN's board, with the letter on it.
pub(super) fn read_grid(fen: &str) -> impl Iterator<Item = (Place, Option<char>)> {
    let board = fen.split([' ', '[']).next().unwrap_or_default();
    board.rsplit('/').zip(0..).flat_map(|(row, rank)| {
        let spelled_out = row.chars().filter(|&symbol| symbol != '~').flat_map(|symbol| match symbol.to_digit(10) {
            Some(gap) => std::iter::repeat_n(None, gap as usize),
            None => std::iter::repeat_n(Some(symbol), 1),
        });
        spelled_out
            .zip(0..)
            .filter(|&(symbol, _)| symbol != Some('-'))
            .map(move |(symbol, file)| ((file, rank), symbol))
    })
}

fn read_numbered(board: &str) -> BTreeMap<String, Man> {
    let mut men = BTreeMap::new();
    for (side, squares) in board.split(':').skip(1).filter_map(|list| list.split_at_checked(1)) {
        for square in squares.split_terminator(',') {
            men.insert(square.trim_start_matches('K').to_owned(), Man::of_board_game(side, square.starts_with('K')));
        }
    }
    men
}

fn read_pits(board: &str, stores: [u32; 2]) -> BTreeMap<String, u32> {
    let (black, white) = board.split_once('/').unwrap_or_default();
    let named = |side| move |(stones, pit): (&str, u32)| (pit_name(side, pit), stones.parse().unwrap_or(0));
    let pits =
        white.split(',').zip(1..).map(named(Side::White)).chain(black.rsplit(',').zip(1..).map(named(Side::Black)));
    pits.chain(Side::BOTH.map(|side| (store_name(side), stores[side]))).collect()
}

impl View {
    pub fn scene(&self, fen: &str) -> Scene {
        let fields: Vec<&str> = fen.split(' ').collect();
        let numbers = [2, 3].map(|index| fields.get(index).and_then(|field| field.parse().ok()).unwrap_or(0u32));
        let mut scene = Scene::default();
        match self.look.surface {
            Surface::Pits => scene.stones = read_pits(fields[0], numbers),
            Surface::Numbered => scene.men = read_numbered(fields[0]),
            _ => {
                scene.men =
                    read_grid(fen).filter_map(|(place, letter)| Some((grid_name(place), self.man(letter?)))).collect()
            }
        }
        if let Some((_, pockets)) = fields[0].trim_end_matches(']').split_once('[') {
            let held = |side| pockets.chars().map(Man::of_chess).filter(|man| man.side == side).collect();
            scene.hands = Some(Side::BOTH.map(held));
        } else if self.look.has_hands {
            scene.hands = Some(Side::BOTH.map(|side| vec![Man { side, kind: Man::PLAIN }; numbers[side] as usize]));
        }
        scene.tally = Side::BOTH.map(|side| match self.look.tally {
            Tally::None => 0,
            Tally::Pieces => scene.men.values().filter(|man| man.side == side).count() as u32,
            Tally::Material => (scene.material(side) - scene.material(!side)).max(0).unsigned_abs(),
            Tally::Stones => numbers[side],
            Tally::Checks => {
                let (white, black) = fields.iter().find_map(|field| field.split_once('+')).unwrap_or_default();
                CHECKS_TO_WIN.saturating_sub(side.pick(white, black).parse().unwrap_or(CHECKS_TO_WIN))
            }
        });
        scene
    }

    fn man(&self, letter: char) -> Man {
        if self.is_chess {
            Man::of_chess(letter)
        } else {
            Man::of_board_game(&letter.to_string(), letter.is_ascii_uppercase())
        }
    }
}

impl Scene {
    fn material(&self, side: Side) -> i32 {
        let value = |man: &Man| CHESS_VALUES.iter().find(|(kind, _)| *kind == man.kind).map_or(0, |(_, value)| *value);
        self.men.values().filter(|man| man.side == side).map(value).sum()
    }

    pub fn side_on(&self, cell: &str) -> Option<Side> {
        self.men.get(cell).map(|man| man.side)
    }
}
