//! A board as data: its cells, and what stands on them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::setup::Setup;
use super::{Bitboard, Board, Game, Grid, Point, Side, bit, points};

/// A game that the page and the terminal can show.
pub trait Visible: Game {
    fn cells(&self) -> Vec<Cell>;

    fn scene(&self) -> Scene;

    /// The FEN of a position on this board, which may yet be refused.
    fn fen_of(&self, setup: &Setup) -> String {
        setup.fen(&self.cells())
    }

    /// This position's [`Setup::switches`].
    fn switches(&self) -> Vec<bool> {
        Vec::new()
    }
}

/// Somewhere that a piece or a stone can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub name: String,
    /// The file and the rank, from 0.
    pub place: (i32, i32),
}

/// The points of a grid, rank by rank from `a1`.
pub fn cells_of(grid: &Grid) -> Vec<Cell> {
    let mut cells = Vec::new();
    for rank in 0..grid.ranks {
        for file in 0..grid.files {
            if let Some(point) = grid.point((file, rank)) {
                cells.push(Cell { name: grid.name(point), place: (file.into(), rank.into()) });
            }
        }
    }
    cells
}

pub fn pit_name(side: Side, pit: impl std::fmt::Display) -> String {
    format!("{}{pit}", side.letter())
}

pub fn store_name(side: Side) -> String {
    pit_name(side, 's')
}

/// A piece. In JSON it is its side's letter and its kind: `wq`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct SceneMan {
    pub side: Side,
    /// A chess piece's English letter in lower case, [`SceneMan::PLAIN`] or [`SceneMan::CROWNED`].
    pub kind: char,
}

impl SceneMan {
    pub const PLAIN: char = 'm';
    pub const CROWNED: char = 'c';

    /// The name of the place in its owner's hand where it waits.
    pub fn hand_name(self) -> String {
        format!("{}@{}", self.side.letter(), self.kind)
    }
}

impl TryFrom<String> for SceneMan {
    type Error = &'static str;

    fn try_from(text: String) -> Result<SceneMan, Self::Error> {
        match *text.as_bytes() {
            [side @ (b'w' | b'b'), kind @ b'a'..=b'z'] => {
                Ok(SceneMan { side: if side == b'w' { Side::White } else { Side::Black }, kind: kind.into() })
            }
            _ => Err("a piece is w or b and then its kind"),
        }
    }
}

impl Serialize for SceneMan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}{}", self.side.letter(), self.kind))
    }
}

/// What stands where. The keys are the names of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default)]
pub struct Scene {
    pub men: BTreeMap<String, SceneMan>,
    /// The number in each pit and store.
    pub stones: BTreeMap<String, u32>,
    /// What each side can still bring in. `None` in a game without hands.
    pub hands: Option<[Vec<SceneMan>; 2]>,
    /// Each side's number for the look's tally.
    pub tally: [u32; 2],
}

impl Scene {
    pub fn of_board(grid: &Grid, board: Board) -> Scene {
        Scene::with_kings(board, 0, &|point| grid.name(point))
    }

    pub fn with_kings(board: Board, kings: Bitboard, name: &dyn Fn(Point) -> String) -> Scene {
        let mut scene = Scene::default();
        for side in Side::BOTH {
            for point in points(board.of(side)) {
                let kind = if kings & bit(point) == 0 { SceneMan::PLAIN } else { SceneMan::CROWNED };
                scene.men.insert(name(point), SceneMan { side, kind });
            }
        }
        scene
    }

    pub fn with_hands(self, hands: [u8; 2]) -> Scene {
        let held = |side: Side| vec![SceneMan { side, kind: SceneMan::PLAIN }; hands[side].into()];
        Scene { hands: Some(Side::BOTH.map(held)), ..self }
    }

    /// The same scene with each side's pieces as its tally.
    pub fn counted(self) -> Scene {
        let pieces = |side: Side| self.men.values().filter(|man| man.side == side).count() as u32;
        Scene { tally: Side::BOTH.map(pieces), ..self }
    }

    pub fn side_on(&self, cell: &str) -> Option<Side> {
        self.men.get(cell).map(|man| man.side)
    }
}
