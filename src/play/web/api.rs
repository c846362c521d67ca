//! The page's questions and their answers, both in JSON. `page/types.d.ts` has the same shapes.

use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogue::Card;
use super::record::{PageRecord, PageSide};
use crate::catalogue;
use crate::game::limits::Signals;
use crate::game::messages::Lang;
use crate::play::{LiveGame, Mistake, OpponentLevel, PlayedMove, Solvers, ThinkTime};
use crate::records::notation::Notation;
use crate::records::rulings::{EXTRA_TIME, Rules};

/// No question makes the engine think for longer.
pub const MAX_THOUGHT: Duration = Duration::from_secs(5);
/// More than any board has.
const MAX_CELLS: usize = 128;

#[derive(Deserialize)]
struct MoverClock {
    left: u32,
    increment: u32,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Op {
    Games,
    Card { game: String },
    Start { game: String },
    Show { record: PageRecord, ply: Option<usize> },
    Read { record: PageRecord, text: String },
    Explain { record: PageRecord, cells: Vec<String> },
    Think { record: PageRecord, level: OpponentLevel, clock: Option<MoverClock> },
    Hint { record: PageRecord },
    Offer { record: PageRecord, side: PageSide },
    Analyse { record: PageRecord, milliseconds: u64 },
    Values { record: PageRecord },
    Load { game: String, text: String },
    Write { record: PageRecord, names: [String; 2] },
}

#[derive(Deserialize)]
pub struct Question {
    #[serde(flatten)]
    op: Op,
    #[serde(default)]
    lang: String,
    /// The language of chess notation.
    #[serde(default)]
    notation: String,
    /// The cells touched in this turn, for touch-move.
    #[serde(default)]
    touched: Vec<String>,
}

/// The answer to a question that is refused.
pub fn refusal(reason: &dyn std::fmt::Display) -> String {
    const LONGEST: usize = 600;
    json!({ "error": reason.to_string().chars().take(LONGEST).collect::<String>() }).to_string()
}

fn penalty(mistake: &Mistake) -> Option<u64> {
    mistake.is_penalised.then_some(EXTRA_TIME.as_secs())
}

impl Question {
    pub fn parse(body: &[u8]) -> anyhow::Result<Question> {
        let question: Question =
            serde_json::from_slice(body).map_err(|error| anyhow!("the request is unreadable: {error}"))?;
        ensure!(question.touched.len() <= MAX_CELLS, "too many cells are touched");
        Ok(question)
    }

    /// Whether the answer takes time and a core.
    pub fn is_search(&self) -> bool {
        matches!(
            self.op,
            Op::Think { .. } | Op::Hint { .. } | Op::Offer { .. } | Op::Analyse { .. } | Op::Values { .. }
        )
    }

    fn lang(&self) -> Lang {
        Lang::of_locale(&self.lang)
    }

    fn notation(&self) -> Notation {
        Notation::of_lang(Lang::of_locale(&self.notation))
    }

    /// `signals` can end a search early.
    pub fn answer(&self, solvers: &Solvers, signals: &Signals) -> anyhow::Result<String> {
        let lang = self.lang();
        let notation = self.notation();
        let answer = match &self.op {
            Op::Games => json!(Card::gallery(lang)),
            Op::Card { game } => json!(Card::of(catalogue::find(game)?, lang)),
            Op::Start { game } => json!({ "fen": LiveGame::drawn_start(catalogue::find(game)?) }),
            Op::Show { record, ply } => self.show(record.replay()?, ply.unwrap_or(usize::MAX)),
            Op::Read { record, text } => match record.replay()?.read(text, notation, lang) {
                Ok(legal) => json!({ "move": legal, "text": null, "extraSeconds": null }),
                Err(mistake) => json!({ "move": null, "text": mistake.text, "extraSeconds": penalty(&mistake) }),
            },
            Op::Explain { record, cells } => {
                ensure!(cells.len() <= MAX_CELLS, "too many cells are named");
                let mistake = record.replay()?.explain(cells, &self.touched, lang);
                let extra_seconds = mistake.as_ref().and_then(penalty);
                json!({ "extraSeconds": extra_seconds, "text": mistake.map(|mistake| mistake.text) })
            }
            Op::Think { record, level, clock } => {
                let time = |milliseconds: u32| Duration::from_millis(milliseconds.into());
                let clock = clock.as_ref().map(|clock| (time(clock.left), time(clock.increment)));
                self.think(record.replay()?, *level, ThinkTime::for_move(clock), signals)?
            }
            Op::Hint { record } => self.think(record.replay()?, OpponentLevel::STRONGEST, ThinkTime::HINT, signals)?,
            Op::Offer { record, side } => json!({ "accepted": record.replay()?.accepts_draw(!side.0, signals) }),
            Op::Analyse { record, milliseconds } => {
                let time = Duration::from_millis(*milliseconds).min(MAX_THOUGHT);
                json!(record.replay()?.analyse(time, notation, lang, signals))
            }
            Op::Values { record } => json!(solvers.values(&record.replay()?, notation, lang, signals)?),
            Op::Load { game, text } => {
                let loaded = LiveGame::load(catalogue::find(game)?, text.as_bytes(), Rules::Fide, lang)
                    .map_err(|error| anyhow!(error))?;
                json!({ "record": PageRecord::of(&loaded.live), "warnings": loaded.warnings })
            }
            Op::Write { record, names: [white, black] } => {
                json!({ "text": record.replay()?.pgn([white, black], &[], notation) })
            }
        };
        Ok(answer.to_string())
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
        let best = live.think(level, time, only.as_deref(), signals).context("the game is over")?;
        Ok(json!({ "move": best.text, "text": live.written(&best, self.notation(), self.lang()) }))
    }

    /// The whole game's scoresheet and result, and the position after `ply` moves.
    fn show(&self, mut live: LiveGame, ply: usize) -> Value {
        let lang = self.lang();
        let row = |ply: &PlayedMove| {
            let text = live.written(&ply.spelling, self.notation(), lang);
            json!({ "number": ply.number, "side": PageSide(ply.side), "text": text })
        };
        let sheet: Vec<Value> = live.plies().iter().map(row).collect();
        let last_turn = live.turn();
        let verdict = live.verdict(lang);
        let is_over = verdict.is_some() && ply >= sheet.len();
        live.go_back_to(ply);
        let (ways, obligation) =
            if is_over { (Vec::new(), None) } else { live.ways_after_touching(&self.touched, lang) };
        let result = verdict.map(
            |verdict| json!({ "winner": verdict.winner.map(PageSide), "score": verdict.score(live.game), "reason": verdict.reason }),
        );
        json!({
            "fen": live.fen(),
            "turn": PageSide(live.turn()),
            "scene": live.scene(),
            "ways": ways,
            "change": live.last_change(),
            "check": live.check(),
            "obligation": obligation,
            "sheet": sheet,
            "lastTurn": PageSide(last_turn),
            "result": result,
        })
    }
}
