//! A game as the page keeps it. Each question brings the whole of it, so the engine keeps nothing.

use serde::{Deserialize, Serialize};

use crate::catalogue;
use crate::game::messages::{Lang, Say};
use crate::play::{GameTree, LiveGame, Termination};
use crate::records::read::MAX_PLIES;
use crate::records::rulings::Rules;
use crate::records::tree::MoveTree;

fn rules(is_school: bool) -> Rules {
    if is_school { Rules::School } else { Rules::Fide }
}

/// One line of a game.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct PageRecord {
    game: String,
    fen: Option<String>,
    moves: Vec<String>,
    /// Whether the school rules, and with them touch-move, are in force.
    school: bool,
}

impl PageRecord {
    pub fn replay(&self, lang: Lang) -> anyhow::Result<LiveGame> {
        anyhow::ensure!(self.moves.len() <= MAX_PLIES, "a game has at most {MAX_PLIES} plies");
        let started = LiveGame::new(catalogue::find(&self.game)?, self.fen.as_deref(), rules(self.school));
        let (mut live, _) = started.map_err(|error| anyhow::anyhow!(error.say(lang)))?;
        for text in &self.moves {
            live.play(text).map_err(|error| live.refusal(text, &error, lang))?;
        }
        Ok(live)
    }
}

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct PageTree {
    game: String,
    fen: Option<String>,
    school: bool,
    tags: Vec<(String, String)>,
    nodes: MoveTree,
    stop: Option<Termination>,
}

impl PageTree {
    pub fn of(GameTree { game, start, rules, tags, moves, termination }: GameTree) -> PageTree {
        PageTree {
            game: game.id.to_owned(),
            fen: start,
            school: rules == Rules::School,
            tags,
            nodes: moves,
            stop: termination,
        }
    }

    pub fn tree(&self) -> anyhow::Result<GameTree> {
        Ok(GameTree {
            game: catalogue::find(&self.game)?,
            start: self.fen.clone(),
            rules: rules(self.school),
            tags: self.tags.clone(),
            moves: self.nodes.clone(),
            termination: self.stop,
        })
    }
}
