//! A position that was arranged by hand, on its way to a FEN.

use super::Side;
use super::scene::{Cell, Scene, SceneMan};

pub struct Setup {
    pub scene: Scene,
    pub turn: Side,
    /// One for each of [`super::look::Look::switches`].
    pub switches: Vec<bool>,
}

impl Setup {
    pub fn is_on(&self, switch: usize) -> bool {
        self.switches.get(switch) == Some(&true)
    }

    /// The board's field, rank by rank.
    pub fn ranks(&self, cells: &[Cell]) -> String {
        self.ranks_in(cells, letter)
    }

    fn ranks_in(&self, cells: &[Cell], letter: fn(SceneMan) -> char) -> String {
        let (files, ranks) =
            cells.iter().fold((0, 0), |most, cell| (most.0.max(cell.place.0), most.1.max(cell.place.1)));
        let symbol = |place: (i32, i32)| match cells.iter().find(|cell| cell.place == place) {
            Some(cell) => self.scene.men.get(&cell.name).map_or(' ', |&man| letter(man)),
            None => '-',
        };
        let rank_text = |rank: i32| -> String {
            let symbols: Vec<char> = (0..=files).map(|file| symbol((file, rank))).collect();
            let runs = symbols.chunk_by(|a, b| *a == ' ' && *b == ' ');
            runs.map(|run| if run[0] == ' ' { run.len().to_string() } else { run[0].to_string() }).collect()
        };
        (0..=ranks).rev().map(rank_text).collect::<Vec<_>>().join("/")
    }

    /// The board, the side to move, and the number in each hand if there are hands.
    pub fn fen(&self, cells: &[Cell]) -> String {
        let hands = self.scene.hands.iter().flatten().map(|hand| format!(" {}", hand.len()));
        format!("{} {}{}", self.ranks(cells), self.turn.letter(), hands.collect::<String>())
    }

    /// For chess and its variants, whose switches are the rights to castle.
    pub fn chess_fen(&self, cells: &[Cell]) -> String {
        let letter = |man: SceneMan| man.side.pick(man.kind.to_ascii_uppercase(), man.kind);
        let in_hand = |hands: &[Vec<SceneMan>; 2]| hands.iter().flatten().copied().map(letter).collect::<String>();
        let pockets = self.scene.hands.as_ref().map_or(String::new(), |hands| format!("[{}]", in_hand(hands)));
        let rights: String =
            "KQkq".char_indices().filter(|&(index, _)| self.is_on(index)).map(|(_, right)| right).collect();
        format!("{}{pockets} {} {rights}", self.ranks_in(cells, letter), self.turn.letter())
    }

    /// As PDN writes a position: `W:W31,K32:B1`.
    pub fn lists(&self, cells: &[Cell]) -> String {
        let list = |side: Side| {
            let men = cells.iter().filter_map(|cell| Some((&cell.name, self.scene.men.get(&cell.name)?)));
            let names = men
                .filter(|(_, man)| man.side == side)
                .map(|(name, man)| format!("{}{name}", if man.kind == SceneMan::CROWNED { "K" } else { "" }));
            names.collect::<Vec<_>>().join(",")
        };
        format!("{}:W{}:B{}", self.turn.pick('W', 'B'), list(Side::White), list(Side::Black))
    }
}

pub fn letter(man: SceneMan) -> char {
    match man.kind {
        SceneMan::PLAIN => man.side.letter(),
        SceneMan::CROWNED => man.side.letter().to_ascii_uppercase(),
        kind => man.side.pick(kind.to_ascii_uppercase(), kind),
    }
}
