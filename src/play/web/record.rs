//! A game as the page keeps it. Each question brings the whole record, so the engine keeps nothing.

use serde::{Deserialize, Serialize};

use crate::catalogue;
use crate::game::Side;
use crate::play::{LiveGame, Termination, TerminationKind};
use crate::records::read::MAX_PLIES;
use crate::records::rulings::Rules;

/// A side as the page numbers it.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "u8", into = "u8")]
pub(super) struct PageSide(pub Side);

impl TryFrom<u8> for PageSide {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<PageSide, Self::Error> {
        Side::BOTH.get(usize::from(number)).copied().map(PageSide).ok_or("a side is 0 or 1")
    }
}

impl From<PageSide> for u8 {
    fn from(PageSide(side): PageSide) -> u8 {
        side.pick(0, 1)
    }
}

#[derive(Debug, Deserialize, Serialize)]
struct PageTermination {
    why: TerminationKind,
    side: PageSide,
}

#[derive(Debug, Deserialize, Serialize)]
pub(super) struct PageRecord {
    game: String,
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    /// Whether the school rules, and with them touch-move, are in force.
    #[serde(default)]
    school: bool,
    stop: Option<PageTermination>,
}

impl PageRecord {
    pub fn of(live: &LiveGame) -> PageRecord {
        PageRecord {
            game: live.game.id.to_owned(),
            fen: live.start().map(str::to_owned),
            moves: live.plies().iter().map(|ply| ply.spelling.text.clone()).collect(),
            school: live.rules == Rules::School,
            stop: live
                .termination
                .map(|Termination { kind, side }| PageTermination { why: kind, side: PageSide(side) }),
        }
    }

    pub fn replay(&self) -> anyhow::Result<LiveGame> {
        anyhow::ensure!(self.moves.len() <= MAX_PLIES, "a game has at most {MAX_PLIES} plies");
        let rules = if self.school { Rules::School } else { Rules::Fide };
        let (mut live, _) = LiveGame::new(catalogue::find(&self.game)?, self.fen.as_deref(), rules)?;
        for text in &self.moves {
            live.play(text)?;
        }
        live.termination = self.stop.as_ref().map(|stop| Termination { kind: stop.why, side: stop.side.0 });
        Ok(live)
    }
}
