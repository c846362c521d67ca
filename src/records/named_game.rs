//! Which game a record is of, and the tags that say so.

use super::read::{GameResult, MoveDialect, Sheet};
use crate::boards::kit::look::RecordForm;
use crate::catalogue::{self, Family, GameInfo};
use crate::chess::Variant;
use crate::chess::variants::Suicide;

/// Says that the tags and the result name the real colours. Version 1 of zeka's records called the first mover White.
const FIRST_MOVER_TAG: &str = "FirstMove";

/// A tag that names no game that zeka knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownTag {
    pub name: &'static str,
    pub value: String,
}

fn value<'a>(sheet: &'a Sheet, name: &str) -> Option<&'a str> {
    sheet.tag(name).map(str::trim).filter(|value| !matches!(*value, "" | "?"))
}

fn with_form(is_wanted: &dyn Fn(RecordForm) -> bool) -> Option<&'static GameInfo> {
    catalogue::all().find(|game| is_wanted(game.look().record_form))
}

pub fn international_draughts() -> &'static GameInfo {
    with_form(&|form| form == RecordForm::Pdn("20")).expect("a game of the catalogue")
}

pub fn othello() -> &'static GameInfo {
    catalogue::find("othello").expect("a game of the catalogue")
}

/// The game that the tags name, in a file of the dialect `usual`. `None` leaves it to the file.
pub fn named(sheet: &Sheet, usual: MoveDialect) -> Result<Option<&'static GameInfo>, UnknownTag> {
    let unknown = |name, value: &str| UnknownTag { name, value: value.to_owned() };
    let variant = value(sheet, "Variant").map(|name| catalogue::find(name).map_err(|_| unknown("Variant", name)));
    if let Some(game_type) = value(sheet, "GameType") {
        let number = game_type.split(',').next().unwrap_or_default();
        match with_form(&|form| matches!(form, RecordForm::Pdn(known) if known == number)) {
            Some(game) => return Ok(Some(game)),
            // PDN's number for chess is 0, and some chess programs have a tag of this name with words in it.
            None if number.parse::<u8>().is_ok_and(|number| number > 0) => return Err(unknown("GameType", game_type)),
            None => {}
        }
    }
    match variant.transpose()? {
        // To a draughts site "Standard" and "From Position" are draughts.
        Some(game)
            if usual == MoveDialect::Pdn && game.is_standard_chess() && value(sheet, "Variant") != Some(game.id) =>
        {
            Ok(None)
        }
        Some(game) => Ok(Some(game)),
        None => {
            let result = value(sheet, "Result").and_then(|text| GameResult::parse_in(text, MoveDialect::Transcript));
            let counts_discs = matches!(result, Some(GameResult::Discs(black, white)) if black + white > 16);
            Ok((usual == MoveDialect::Chess && counts_discs).then(othello))
        }
    }
}

/// For [`super::read::Games::with_variants`].
pub fn dialect(sheet: &Sheet, usual: MoveDialect) -> MoveDialect {
    named(sheet, usual).ok().flatten().map_or(usual, MoveDialect::of)
}

/// What Cute Chess and xboard call `game`.
pub fn variant_name(game: &GameInfo) -> &'static str {
    if game == catalogue::chess960() { "fischerandom" } else { game.id }
}

/// `fen` as other programs read it. Cute Chess and Fairy-Stockfish allow no castling right in suicide.
pub fn shared_fen(game: &GameInfo, fen: String) -> String {
    let mut fields: Vec<&str> = fen.split(' ').collect();
    match fields.get_mut(2).filter(|_| game.id == Suicide::ID) {
        Some(rights) => *rights = "-",
        None => return fen,
    }
    fields.join(" ")
}

/// The tags that name `game` in a record.
pub fn tags(game: &GameInfo) -> Vec<(&'static str, &'static str)> {
    let mut tags = Vec::new();
    if !game.is_standard_chess() {
        tags.push(("Variant", variant_name(game)));
    }
    if let RecordForm::Pdn(game_type) = game.look().record_form {
        tags.push(("GameType", game_type));
    }
    if game.black_begins() {
        tags.push((FIRST_MOVER_TAG, "Black"));
    }
    tags
}

/// Gives the real colours to a game of Othello or Reversi that zeka 0.1.0 has saved, or played in a match.
pub fn migrate(sheet: &mut Sheet) {
    let is_othello = |name| catalogue::find(name).is_ok_and(|game| game.family == Family::Board && game.black_begins());
    let is_from_play = sheet.tag("Round") == Some("-") && sheet.tag("Date") == Some("????.??.??");
    let is_from_match = sheet.tag("GameNumber").is_some() && sheet.tag("GameStartTime").is_some();
    if !(is_from_play || is_from_match)
        || !sheet.tag("Variant").is_some_and(is_othello)
        || sheet.tag(FIRST_MOVER_TAG).is_some()
    {
        return;
    }
    let turned = |result: GameResult| if let GameResult::Win(side) = result { GameResult::Win(!side) } else { result };
    sheet.result = sheet.result.map(turned);
    for (name, value) in &mut sheet.tags {
        if let Some(rest) = name.strip_prefix("White") {
            *name = format!("Black{rest}");
        } else if let Some(rest) = name.strip_prefix("Black") {
            *name = format!("White{rest}");
        } else if let Some(result) = GameResult::parse(value).filter(|_| name == "Result") {
            *value = turned(result).text().to_owned();
        }
    }
}
