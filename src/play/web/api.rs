//! The answers to the page's questions, in JSON.

use std::time::Duration;

use anyhow::{Context, anyhow};
use serde_json::{Value, json};

use super::catalogue::Card;
use super::examples;
use super::question::Op;
pub use super::question::Question;
use super::record::PageTree;
use crate::catalogue::view::Setup;
use crate::catalogue::{self, GameInfo};
use crate::game::Side;
use crate::game::limits::Signals;
use crate::game::messages::{Lang, Say, Text};
use crate::play::{
    LiveGame, Loaded, LoadedGame, Mistake, OpponentLevel, PlayState, Reading, Solvers, ThinkTime, TreeStep,
};
use crate::records::rulings::EXTRA_TIME;
use crate::support::text::quoted;

/// No question but a build makes the engine think for longer.
pub const MAX_THOUGHT: Duration = Duration::from_secs(5);

/// The answer to a question that is refused.
pub fn refusal(reason: &dyn std::fmt::Display) -> String {
    const LONGEST: usize = 600;
    json!({ "error": reason.to_string().chars().take(LONGEST).collect::<String>() }).to_string()
}

fn rebuke(legal: Option<String>, mistake: Option<Mistake>) -> Value {
    let penalty = mistake.as_ref().filter(|mistake| mistake.is_penalised).map(|_| EXTRA_TIME.as_secs());
    json!({ "move": legal, "extraSeconds": penalty, "text": mistake.map(|mistake| mistake.text) })
}

impl Question {
    /// `signals` can end a search early.
    pub fn answer(&self, solvers: &Solvers, signals: &Signals) -> anyhow::Result<String> {
        let lang = self.lang();
        let notation = self.notation();
        let live = || self.record.replay(lang);
        let answer = match self.op.context("there is no op")? {
            Op::Games => json!(Card::gallery(lang)),
            Op::Card => json!(Card::of(self.named_game()?, lang)),
            Op::Rules => examples::of(self.named_game()?, notation, lang)?,
            Op::Start => json!({ "fen": LiveGame::drawn_start(self.named_game()?) }),
            Op::Arrange => self.arrange()?,
            Op::Show => self.show(live()?),
            Op::Sheet => self.sheet()?,
            Op::Read => match live()?.read(&self.text, notation, lang) {
                Ok(legal) => rebuke(Some(legal), None),
                Err(mistake) => rebuke(None, Some(mistake)),
            },
            Op::Explain => rebuke(None, live()?.explain(&self.cells, &self.touched, lang)),
            Op::Load => self.load()?,
            Op::Write => self.write()?,
            Op::Think => {
                let time = |milliseconds: u32| Duration::from_millis(milliseconds.into());
                let clock = self.clock.map(|[left, increment]| (time(left), time(increment)));
                self.think(live()?, self.level.context("the level is missing")?, ThinkTime::for_move(clock), signals)?
            }
            Op::Hint => self.think(live()?, OpponentLevel::STRONGEST, ThinkTime::HINT, signals)?,
            Op::Offer => json!({ "accepted": live()?.accepts_draw(!self.side()?, signals) }),
            Op::Analyse => {
                let time = Duration::from_millis(self.milliseconds).min(MAX_THOUGHT);
                json!(live()?.analyse(time, notation, lang, signals))
            }
            Op::Review => json!({ "plies": live()?.review(self.first, self.known, notation, lang, signals) }),
            Op::Values => json!(solvers.values(&live()?, notation, lang, signals)?),
            Op::Build => json!({ "isSolved": solvers.build(&live()?, lang, signals)? }),
            Op::Progress => json!({ "share": solvers.build_progress() }),
        };
        Ok(answer.to_string())
    }

    fn side(&self) -> anyhow::Result<Side> {
        self.side.context("the side is missing")
    }

    fn named_game(&self) -> anyhow::Result<&'static GameInfo> {
        catalogue::find(&self.game).map_err(|error| match self.lang() {
            Lang::English => error.into(),
            lang => anyhow!(lang.fill(Text::NoSuchGame, &[&quoted(&self.game)])),
        })
    }

    fn think(
        &self,
        mut live: LiveGame,
        level: OpponentLevel,
        time: ThinkTime,
        signals: &Signals,
    ) -> anyhow::Result<Value> {
        let (ways, duty) = live.ways_after_touching(&self.touched, self.lang());
        let only: Option<Vec<String>> = duty.map(|_| ways.into_iter().map(|way| way.text).collect());
        let best =
            live.think(level, time, only.as_deref(), signals).with_context(|| Text::GameOver.say(self.lang()))?;
        Ok(json!({ "move": best.text, "text": live.written(&best, self.notation(), self.lang()) }))
    }

    /// The position at the end of a line.
    fn show(&self, mut live: LiveGame) -> Value {
        let lang = self.lang();
        let result = live.verdict(lang);
        let (ways, obligation) =
            if result.is_some() { (Vec::new(), None) } else { live.ways_after_touching(&self.touched, lang) };
        json!({
            "fen": live.fen(),
            "turn": live.turn(),
            "scene": live.scene(),
            "switches": live.switches(),
            "pitfalls": if result.is_some() { Vec::new() } else { live.pitfalls(lang) },
            "ways": ways,
            "change": live.last_change(),
            "story": live.story(self.notation(), lang),
            "check": live.check(),
            "obligation": obligation,
            "result": result,
        })
    }

    /// Every move of a game as it is read, by its node, and how the game that was played stands.
    fn sheet(&self) -> anyhow::Result<Value> {
        let tree = self.tree.tree()?;
        let (steps, mut live) = tree.steps(&|_, _| None)?;
        let mut moves = vec![Value::Null; tree.moves.nodes.len()];
        for step in steps {
            if let TreeStep::Move(id, ply) = step {
                let text = live.written(&ply.spelling, self.notation(), self.lang());
                moves[id] = json!({ "number": ply.number, "side": ply.side, "text": text });
            }
        }
        Ok(json!({ "moves": moves, "turn": live.turn(), "result": tree.verdict(&mut live, self.lang()) }))
    }

    /// The FEN of a position that was set up by hand, or what is wrong with it.
    fn arrange(&self) -> anyhow::Result<Value> {
        let mut board = self.named_game()?.driver();
        let fen =
            board.fen_of(&Setup { scene: self.scene.clone(), turn: self.side()?, switches: self.switches.clone() });
        Ok(match board.set_fen(&fen, &mut Vec::new()) {
            Ok(()) => json!({ "fen": board.fen(), "fault": null }),
            Err(error) => json!({ "fen": fen, "fault": error.say(self.lang()) }),
        })
    }

    fn load(&self) -> anyhow::Result<Value> {
        let bytes = if self.is_bytes {
            self.text.chars().map(|symbol| symbol as u8).collect()
        } else {
            self.text.clone().into_bytes()
        };
        let reading = Reading { game: self.named_game()?, notation: self.notation(), lang: self.lang() };
        let Loaded { games, shown, warnings } = reading.load(&bytes).map_err(|error| anyhow!(error))?;
        let game = |LoadedGame { tree, state, warnings }: LoadedGame| {
            let PlayState { near, sets, .. } = state.unwrap_or(PlayState::of_set(Side::White, Vec::new()));
            json!({ "tree": PageTree::of(tree), "near": near, "sets": sets, "warnings": warnings })
        };
        Ok(json!({ "games": games.into_iter().map(game).collect::<Value>(), "shown": shown, "warnings": warnings }))
    }

    fn write(&self) -> anyhow::Result<Value> {
        let mut tree = self.tree.tree()?;
        if let Some(sets) = self.sets.clone().filter(|_| tree.tag(PlayState::TAG).is_none()) {
            tree.set_tag(PlayState::TAG, &PlayState::of_set(self.side()?, sets).to_string());
        }
        Ok(json!({ "text": tree.pgn([&self.names[0], &self.names[1]], self.notation())? }))
    }
}
