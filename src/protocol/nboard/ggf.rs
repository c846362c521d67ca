//! Games and moves as NBoard writes them, in the Generic Game Format (GGF).

use crate::catalogue::Driver;
use crate::game::Side;
use crate::support::text::quoted;

const PASS: &str = "0000";
const NO_BOARD: &str = "a game must have its board, BO[8 ...], before its moves";

/// Plays a move such as `F5`, `PA` or `f5/-1.50/0.2`, whose score and time are ignored, and adds it to `moves`.
pub(super) fn play(game: &mut dyn Driver, text: &str, moves: &mut Vec<String>) -> Result<(), String> {
    let mv = text.split('/').next().unwrap_or_default().trim();
    let is_pass = mv.eq_ignore_ascii_case("pa") || mv.eq_ignore_ascii_case("pass");
    // Some records leave a pass out.
    let passes = is_pass || game.legal() == [PASS];
    for mv in passes.then_some(PASS).into_iter().chain((!is_pass).then_some(mv)) {
        game.play(mv).map_err(|error| error.to_string())?;
        moves.push(mv.to_owned());
    }
    Ok(())
}

pub(super) fn move_text(mv: &str) -> String {
    if mv == PASS { "PA".to_owned() } else { mv.to_ascii_uppercase() }
}

/// Sets `game` to the end of the record `text`, and returns its moves.
pub(super) fn set_up(game: &mut dyn Driver, text: &str) -> Result<Vec<String>, String> {
    let mut moves = None;
    let properties = text.trim().strip_suffix(";)").ok_or("a game must end in ;)")?;
    for property in properties.split(']') {
        let Some((before, value)) = property.split_once('[') else { continue };
        match before.trim().trim_start_matches(['(', ';']).trim() {
            "TY" if value.contains('a') => return Err("zeka does not play anti-Othello".to_owned()),
            "BO" => {
                let squares = value.trim().strip_prefix("8 ");
                let squares = squares.ok_or_else(|| format!("the board must be of size 8, not {}", quoted(value)))?;
                game.load(squares).map_err(|error| error.to_string())?;
                moves = Some(Vec::new());
            }
            colour @ ("B" | "W") => {
                play(game, value, moves.as_mut().ok_or(NO_BOARD)?)?;
                // zeka's White moves first, and it is now the other side's turn.
                if (game.turn() == Side::Black) != (colour == "B") {
                    return Err(format!("{colour}[{}] is a move of the other side", value.escape_debug()));
                }
            }
            _ => {}
        }
    }
    Ok(moves.ok_or(NO_BOARD)?)
}
