//! Flag values that several commands take.

use anyhow::{Context, anyhow};
use clap::ValueEnum;

use super::progress::note;
use crate::catalogue::{Driver, GameInfo};
use crate::game::messages::{Lang, Say};
use crate::records::rulings::Rules;
use crate::records::{arbiter, pdn};
use crate::support::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Language {
    En,
    Tr,
}

impl Language {
    pub fn lang(self) -> Lang {
        if self == Language::Tr { Lang::Turkish } else { Lang::English }
    }

    pub fn or_locale(chosen: Option<Language>) -> Lang {
        match chosen {
            Some(language) => language.lang(),
            None => Lang::of_locale(&sys_locale::get_locale().unwrap_or_default()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum RuleSet {
    Fide,
    #[value(alias = "okul")]
    School,
}

impl RuleSet {
    pub fn rules(self) -> Rules {
        if self == RuleSet::School { Rules::School } else { Rules::Fide }
    }
}

/// The position that `--fen` and `--moves` give, and those moves as the protocols spell them. What had to be repaired
/// goes to standard error.
pub fn position(game: &GameInfo, fen: Option<&str>, text: &str) -> anyhow::Result<(Box<dyn Driver>, Vec<String>)> {
    let mut board = game.driver();
    if let Some(fen) = fen.filter(|fen| fen.trim() != "startpos") {
        for repair in board.load(&pdn::read_fen(game, fen))? {
            note(format_args!("warning: {repair}"));
        }
    }
    let moves = arbiter::read_moves(game, &board.fen(), text).map_err(|fault| {
        anyhow!(
            "ply {} of the moves: move {} is not legal: {}",
            fault.at.ply,
            quoted(&fault.text),
            fault.say(Lang::English)
        )
    })?;
    for (mv, ply) in moves.iter().zip(1..) {
        board.play(mv).with_context(|| format!("ply {ply} of the moves"))?;
    }
    Ok((board, moves))
}
