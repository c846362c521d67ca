//! Puzzles from a game's mistakes: the move that should have been played, and the move that punishes.

use super::{Analyst, Annotated, Mark};

/// The answer must lead every other move by this much expected score: about a pawn and a half from level.
const CLEAR_LEAD: f64 = 0.2;
/// It must leave the solver no worse than this, since a way to lose more slowly is no answer.
const WORTH_FINDING: f64 = 0.4;

/// The plies after which a puzzle may stand.
pub(super) fn candidates(game: &Annotated) -> Vec<usize> {
    let is_mistake = |plies: usize| {
        game.marks.get(plies).and_then(Option::as_ref).is_some_and(|marked| marked.mark >= Mark::Mistake)
    };
    (0..game.evaluations.len())
        .filter(|&plies| is_mistake(plies) || plies.checked_sub(1).is_some_and(is_mistake))
        .collect()
}

/// Searches every move after `plies`, and gives the line of EPD if one stands out.
pub(super) fn test(game: &Annotated, plies: usize, analyst: &mut dyn Analyst) -> anyhow::Result<Option<String>> {
    let pending = &game.pending;
    let mut board = pending.report.game.driver();
    let fen = &pending.fens[plies];
    board.load(fen)?;
    let mut rivals = board.legal();
    let Some(best) = game.best_moves[plies].as_ref().and_then(|text| board.spell(text).ok()) else { return Ok(None) };
    rivals.retain(|mv| *mv != best.text);
    let mut worth = |mv: &str| {
        Ok::<_, anyhow::Error>(pending.search(analyst, plies, Some(mv))?.evaluation.expected_score(board.turn()))
    };
    let answer = worth(&best.text)?;
    if rivals.is_empty() || answer < WORTH_FINDING {
        return Ok(None);
    }
    for rival in rivals {
        if worth(&rival)? > answer - CLEAR_LEAD {
            return Ok(None);
        }
    }
    let text = |text: &str| text.replace(['"', '\\', ';'], " ").replace(char::is_control, " ");
    let [white, black] = ["White", "Black"].map(|tag| text(pending.sheet.tag(tag).unwrap_or("?")));
    let played = pending.plies.get(plies).map_or("nothing".to_owned(), |ply| format!("{} {}", ply.at, ply.text));
    let position = match fen.rsplitn(3, ' ').collect::<Vec<_>>()[..] {
        [number, clock, rest] if pending.report.game.has_fide_rules() => {
            format!("{rest} bm {}; hmvc {clock}; fmvn {number};", best.notation)
        }
        _ => format!("{fen} ; bm {};", best.notation),
    };
    let id = format!("{white} - {black}, game {}, ply {}", pending.sheet.number, plies + 1);
    Ok(Some(format!("{position} id \"{id}\"; c0 \"played {played}\";\n")))
}
