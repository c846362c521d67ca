//! Portable Draughts Notation (PDN) 3.0: its moves, positions and results. Other games pass through unchanged.

use super::read::GameResult;
use crate::boards::kit::look::{RecordForm, Surface};
use crate::catalogue::view::{Leg, Scene, SceneMan, Setup, View, Way};
use crate::catalogue::{Driver, GameInfo, Spelling};
use crate::game::Side;

pub fn is_used_by(game: &GameInfo) -> bool {
    matches!(game.look().record_form, RecordForm::Pdn(_))
}

fn is_numbered(game: &GameInfo) -> bool {
    game.look().surface == Surface::Numbered
}

/// The legal move `text` by its origin and its end, and with every landing only if another move has those too.
pub fn write_move(view: &View, board: &dyn Driver, text: &str) -> String {
    let ways = view.all_ways(board);
    let ends = |way: &Way| (way.legs.first().map(|leg| leg.cell.clone()), way.legs.last().map(|leg| leg.cell.clone()));
    // Of a king's routes the standard wants the one that lands right behind each piece, unless it turns.
    let leg_lengths = |way: &&Way| -> Vec<i32> {
        let places: Vec<_> = way.legs.iter().filter_map(|leg| view.place_of(&leg.cell)).collect();
        places.windows(2).map(|pair| (pair[0].0 - pair[1].0).abs() + (pair[0].1 - pair[1].1).abs()).collect()
    };
    let Some(way) = ways.iter().filter(|way| way.text == text).min_by_key(leg_lengths) else { return text.to_owned() };
    let is_ambiguous = ways.iter().any(|other| other.text != text && ends(other) == ends(way));
    let is_named = |&(index, _): &(usize, &Leg)| is_ambiguous || index == 0 || index + 1 == way.legs.len();
    let cells: Vec<&str> = way.legs.iter().enumerate().filter(is_named).map(|(_, leg)| leg.cell.as_str()).collect();
    cells.join(if way.captures() { "x" } else { "-" })
}

/// The legal moves of a game from `fen` or its start, as its record has them.
pub fn write_line(game: &GameInfo, fen: Option<&str>, line: &mut dyn Iterator<Item = &Spelling>) -> Vec<String> {
    if !is_used_by(game) {
        return line.map(|spelling| spelling.notation.clone()).collect();
    }
    let view = View::of(game);
    let mut board = game.driver();
    let mut is_legal = fen.is_none_or(|fen| board.load(fen).is_ok());
    let write = |spelling: &Spelling| {
        let text = if is_legal { write_move(&view, &*board, &spelling.text) } else { spelling.notation.clone() };
        is_legal = is_legal && board.play(&spelling.text).is_ok();
        text
    };
    line.map(write).collect()
}

/// International draughts gives two points for a win.
pub fn write_result(game: &GameInfo, result: GameResult) -> String {
    match result {
        GameResult::Win(side) if is_numbered(game) => side.pick("2-0", "0-2").to_owned(),
        GameResult::Draw if is_numbered(game) => "1-1".to_owned(),
        GameResult::Discs(black, white) => format!("{black}-{white}"),
        _ => result.text().to_owned(),
    }
}

/// A FEN of zeka's as the tag has it. PDN has no counter, so one is left on only where it has begun to run.
pub fn write_fen(game: &GameInfo, fen: &str) -> String {
    let mut board = game.driver();
    if !is_used_by(game) || board.load(fen).is_err() {
        return fen.to_owned();
    }
    let setup = Setup { scene: board.scene(), turn: board.turn(), switches: Vec::new() };
    let counter = board.move_counter().filter(|counter| counter.plies > 0);
    let counter = counter.map_or(String::new(), |counter| format!(" {}", counter.plies));
    setup.lists(&board.cells()) + &counter
}

/// A `FEN` tag as zeka's FEN. Where it leaves the side to move open, White is.
pub fn read_fen(game: &GameInfo, tag: &str) -> String {
    if !is_used_by(game) || tag.trim().get(1..2) != Some(":") {
        return tag.to_owned();
    }
    let tag = tag.trim().replacen("?:", "W:", 1).replace(", ", ",");
    if is_numbered(game) { tag } else { from_lists(&tag, &View::of(game)).unwrap_or(tag) }
}

/// From `W:Wa2,Kb3:Bc6` to ranks.
fn from_lists(tag: &str, view: &View) -> Option<String> {
    let (position, counter) = tag.split_once(' ').unwrap_or((tag, "0"));
    let (turn, lists) = position.trim_end_matches('.').split_once(':')?;
    let mut scene = Scene::default();
    for list in lists.split(':') {
        let (side, men) = list.split_at_checked(1)?;
        let side = Side::from_letter(&side.to_lowercase())?;
        for man in men.split(',').filter(|man| !man.is_empty()) {
            let cell = man.trim_start_matches('K');
            let kind = if cell == man { SceneMan::PLAIN } else { SceneMan::CROWNED };
            if view.place_of(cell).is_none() || scene.men.insert(cell.to_owned(), SceneMan { side, kind }).is_some() {
                return None;
            }
        }
    }
    let setup = Setup { scene, turn: Side::from_letter(&turn.to_lowercase())?, switches: Vec::new() };
    Some(format!("{} {counter}", setup.fen(&view.cells)))
}
