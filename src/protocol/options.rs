//! The engine's options: how each is declared, and what setting it does.

use std::time::Duration;

use super::go::saturating_number;
use crate::boards::learned::BoardWeights;
use crate::catalogue::{self, GameInfo};
use crate::engine::eval::Evaluator;
use crate::engine::params::{self, Param};
use crate::game::CastlingStyle;
use crate::game::settings::{Evaluation, Notice, Settings};
use crate::search::eval_file;
use crate::support::text::quoted;

const FULL_SKILL: i64 = 20;
const EMPTY: &str = "<empty>";
const EVALUATIONS: [(&str, Evaluation); 3] =
    [("best", Evaluation::Best), ("handwritten", Evaluation::Handwritten), ("material", Evaluation::Material)];

/// What the file of the option `EvalFile` holds.
#[derive(Clone, Debug)]
enum EvalFile {
    Chess(Evaluator),
    /// The weights of the board game with this id.
    Board(String),
}

impl EvalFile {
    fn read(path: &str) -> Result<EvalFile, String> {
        let content = eval_file::read(path).and_then(|bytes| match BoardWeights::from_either_format(&bytes) {
            Err(_) if !BoardWeights::is_file(&bytes) => Evaluator::from_bytes(&bytes).map(EvalFile::Chess),
            weights => Ok(EvalFile::Board(weights?.id)),
        });
        content.map_err(|reason| eval_file::refusal(path, &reason))
    }

    fn refusal(&self, game_id: &str, settings: &Settings) -> Option<String> {
        let reason = match self {
            EvalFile::Chess(evaluator) => {
                return evaluator.check_use(game_id, settings.evaluation, &settings.eval_file).err();
            }
            EvalFile::Board(id) if id != game_id => format!("it is for {}, not for {game_id}", id.escape_debug()),
            EvalFile::Board(_) if settings.evaluation != Evaluation::Best => "Evaluation is not best".to_owned(),
            EvalFile::Board(_) => return None,
        };
        Some(eval_file::refusal(&settings.eval_file, &reason))
    }
}

#[derive(Clone, Debug)]
pub struct EngineOptions {
    pub game: &'static GameInfo,
    pub shows_wdl: bool,
    settings: Settings,
    /// What `EvalFile` holds.
    evaluator: Option<EvalFile>,
    /// What `UCI_Variant` last asked for, which a later `VariantPath` may define or change.
    wanted_game: String,
    is_chess960: bool,
    castles_in_letters: bool,
    limits_strength: bool,
    elo: u32,
    skill: i64,
}

#[derive(Clone, Copy)]
struct SpinRange {
    default: i64,
    min: i64,
    max: i64,
}

impl SpinRange {
    fn of(param: &Param) -> SpinRange {
        let (min, max) = param.range().into_inner();
        SpinRange { default: param.value.into(), min: min.into(), max: max.into() }
    }
}

fn tunable_params() -> &'static [Param] {
    if params::IS_TUNABLE { params::PARAMS } else { &[] }
}

/// A tuner may send a fraction.
fn set_param(index: usize, value: Option<&str>) -> Option<Notice> {
    let param = &params::PARAMS[index];
    let number = value.and_then(|text| text.parse().ok()).map(|number: f64| number.round() as i32);
    let Some(number) = number.filter(|number| param.range().contains(number)) else {
        return Some(Notice::Error(format!("option {} needs a number in {:?}", param.name, param.range())));
    };
    params::set_option(index, number);
    None
}

enum OptionKind {
    Spin(SpinRange, fn(&mut EngineOptions, i64)),
    /// False by default.
    Check(fn(&mut EngineOptions, bool)),
    Text(fn(&mut EngineOptions, &str) -> Result<(), String>),
    /// Gives the choices, the default first.
    Combo(fn(&EngineOptions) -> Vec<&'static str>, fn(&mut EngineOptions, &str) -> Result<(), String>),
    /// A file of variants.
    Variants,
    Button,
}

pub const CLEAR_HASH: &str = "Clear Hash";

/// Not a static, for the reason that `catalogue::entries` gives.
const DECLARED: &[(&str, OptionKind)] = &[
    (
        "Hash",
        OptionKind::Spin(SpinRange { default: 16, min: 1, max: 1 << 20 }, |options, size| {
            options.settings.hash_mb = size as usize
        }),
    ),
    (
        "Threads",
        OptionKind::Spin(SpinRange { default: 1, min: 1, max: 1024 }, |options, count| {
            options.settings.threads = count as usize
        }),
    ),
    (CLEAR_HASH, OptionKind::Button),
    // The client decides when to ponder; it only needs to know that it may.
    ("Ponder", OptionKind::Check(|_, _| {})),
    (
        "MultiPV",
        OptionKind::Spin(SpinRange { default: 1, min: 1, max: 1024 }, |options, count| {
            options.settings.multi_pv = count as usize
        }),
    ),
    (
        "Move Overhead",
        OptionKind::Spin(SpinRange { default: 10, min: 0, max: 10_000 }, |options, time| {
            options.settings.move_overhead = Duration::from_millis(time as u64)
        }),
    ),
    ("Evaluation", OptionKind::Combo(|_| EVALUATIONS.map(|(name, _)| name).to_vec(), EngineOptions::set_evaluation)),
    ("EvalFile", OptionKind::Text(EngineOptions::set_eval_file)),
    ("SyzygyPath", OptionKind::Text(EngineOptions::set_syzygy_path)),
    ("TablePath", OptionKind::Text(EngineOptions::set_table_path)),
    (
        "Skill Level",
        OptionKind::Spin(SpinRange { default: FULL_SKILL, min: -FULL_SKILL, max: FULL_SKILL }, |options, level| {
            options.skill = level
        }),
    ),
    ("UCI_LimitStrength", OptionKind::Check(|options, is_on| options.limits_strength = is_on)),
    (
        "UCI_Elo",
        OptionKind::Spin(
            SpinRange { default: 1500, min: Settings::MIN_ELO as i64, max: Settings::MAX_ELO as i64 },
            |options, elo| options.elo = elo as u32,
        ),
    ),
    ("UCI_ShowWDL", OptionKind::Check(|options, is_on| options.shows_wdl = is_on)),
    ("UCI_Chess960", OptionKind::Check(|options, is_on| options.is_chess960 = is_on)),
    ("Castling As O-O", OptionKind::Check(|options, is_on| options.castles_in_letters = is_on)),
    ("VariantPath", OptionKind::Variants),
    ("UCI_Variant", OptionKind::Combo(EngineOptions::game_ids, EngineOptions::set_game)),
];

/// Options that clients send unasked, and that change nothing here.
const IGNORED: [&str; 3] = ["UCI_AnalyseMode", "UCI_Opponent", "UCI_RatingAdv"];

impl EngineOptions {
    pub fn new(game: &'static GameInfo) -> EngineOptions {
        EngineOptions {
            game,
            shows_wdl: false,
            settings: Settings::default(),
            evaluator: None,
            wanted_game: game.id.to_owned(),
            is_chess960: false,
            castles_in_letters: false,
            limits_strength: false,
            elo: 1500,
            skill: FULL_SKILL,
        }
    }

    pub fn settings(&self) -> Settings {
        let elo = if self.limits_strength {
            Some(self.elo)
        } else if self.skill < FULL_SKILL {
            Some((800 + 100 * self.skill).max(Settings::MIN_ELO.into()) as u32)
        } else {
            None
        };
        let eval_file =
            if self.eval_file_refusal().is_none() { self.settings.eval_file.clone() } else { String::new() };
        Settings { elo, eval_file, ..self.settings.clone() }
    }

    fn eval_file_refusal(&self) -> Option<String> {
        self.evaluator.as_ref()?.refusal(self.game.rules_id, &self.settings)
    }

    /// The options that the others, or the game, leave without effect. Ask only when all are set: they come in any order.
    pub fn unused(&self) -> Vec<Notice> {
        let mut notices = Vec::from_iter(self.eval_file_refusal().map(Notice::Error));
        let id = self.game.id;
        if !self.settings.syzygy_path.is_empty() && !self.game.has_fide_rules() {
            notices.push(Notice::Warning(format!("SyzygyPath is not used: {id} has no such tables")));
        }
        if self.shows_wdl && !self.game.has_chess_pieces() {
            notices.push(Notice::Warning(format!("UCI_ShowWDL is not used: {id} has no model of its chances")));
        }
        notices
    }

    pub fn castling_style(&self) -> CastlingStyle {
        if self.castles_in_letters {
            CastlingStyle::Letters
        } else if self.is_chess960 {
            CastlingStyle::KingTakesRook
        } else {
            self.game.castling_style
        }
    }

    /// The `option` lines of the handshake.
    pub fn declarations(&self) -> String {
        let declare = |(name, kind): &(&str, OptionKind)| {
            let kind = match kind {
                OptionKind::Spin(SpinRange { default, min, max }, _) => {
                    format!("spin default {default} min {min} max {max}")
                }
                OptionKind::Check(_) => "check default false".to_owned(),
                OptionKind::Text(_) | OptionKind::Variants => format!("string default {EMPTY}"),
                OptionKind::Combo(choices, _) => {
                    let choices = choices(self);
                    format!("combo default {} var {}", choices[0], choices.join(" var "))
                }
                OptionKind::Button => "button".to_owned(),
            };
            format!("option name {name} type {kind}\n")
        };
        let declare_param = |param: &Param| declare(&(param.name, OptionKind::Spin(SpinRange::of(param), |_, _| {})));
        DECLARED.iter().map(declare).chain(tunable_params().iter().map(declare_param)).collect()
    }

    /// Sets an option, and says what was refused or repaired.
    pub fn set(&mut self, name: &str, value: Option<&str>) -> Vec<Notice> {
        if let Some(index) = tunable_params().iter().position(|param| param.name.eq_ignore_ascii_case(name)) {
            return Vec::from_iter(set_param(index, value));
        }
        let Some((name, kind)) = DECLARED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let is_ignored = IGNORED.iter().any(|known| known.eq_ignore_ascii_case(name));
            return Vec::from_iter((!is_ignored).then(|| Notice::Error(format!("unknown option {}", quoted(name)))));
        };
        let needs = |what: &str, text: &str| Err(format!("option {name} needs {what}, not {}", quoted(text)));
        let result = match (kind, value) {
            (OptionKind::Button, _) | (OptionKind::Variants, None | Some("" | EMPTY)) => Ok(()),
            (OptionKind::Variants, Some(path)) => return self.add_variants(path),
            (OptionKind::Text(set), Some(text)) => set(self, if text == EMPTY { "" } else { text }),
            // That is how Cute Chess sends an empty string.
            (OptionKind::Text(set), None) => set(self, ""),
            (_, None | Some("")) => Err(format!("option {name} lacks its value")),
            (OptionKind::Combo(_, set), Some(text)) => {
                set(self, text).map_err(|error| format!("option {name}: {error}"))
            }
            (OptionKind::Check(set), Some(text)) => match text.to_ascii_lowercase().parse() {
                Ok(is_on) => {
                    set(self, is_on);
                    Ok(())
                }
                Err(_) => needs("true or false", text),
            },
            (&OptionKind::Spin(SpinRange { min, max, .. }, set), Some(text)) => match saturating_number(text) {
                Some(number) => {
                    let nearest = number.clamp(min, max);
                    set(self, nearest);
                    if nearest != number {
                        return vec![Notice::Warning(format!(
                            "option {name} goes from {min} to {max}; using {nearest}"
                        ))];
                    }
                    Ok(())
                }
                None => needs("a whole number", text),
            },
        };
        Vec::from_iter(result.err().map(Notice::Error))
    }

    fn add_variants(&mut self, path: &str) -> Vec<Notice> {
        let mut notices: Vec<Notice> = match catalogue::add_variants(path.as_ref()) {
            Ok(refusals) => refusals.into_iter().map(Notice::Warning).collect(),
            Err(error) => return vec![Notice::Error(format!("option VariantPath: {error}"))],
        };
        match catalogue::find(&self.wanted_game).or_else(|_| catalogue::find(self.game.id)) {
            Ok(game) => self.game = game,
            Err(_) => {
                notices.push(Notice::Error(format!("{} can no longer be played; the game is chess now", self.game.id)));
                self.game = catalogue::chess();
            }
        }
        notices
    }

    /// Chess960 is left out: a client that finds it here no longer sets `UCI_Chess960`.
    fn game_ids(&self) -> Vec<&'static str> {
        let others = catalogue::all().filter(|&game| game != self.game && !game.is_chess960()).map(|game| game.id);
        std::iter::once(self.game.id).chain(others).chain([catalogue::CAPARANDOM]).collect()
    }

    fn set_game(&mut self, name: &str) -> Result<(), String> {
        name.clone_into(&mut self.wanted_game);
        self.game = catalogue::find(name).map_err(|error| error.to_string())?;
        Ok(())
    }

    fn set_evaluation(&mut self, name: &str) -> Result<(), String> {
        let Some(&(_, evaluation)) = EVALUATIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            return Err(format!("{} is none of best, handwritten and material", quoted(name)));
        };
        self.settings.evaluation = evaluation;
        Ok(())
    }

    fn set_eval_file(&mut self, path: &str) -> Result<(), String> {
        self.evaluator = if path.is_empty() { None } else { Some(EvalFile::read(path)?) };
        path.clone_into(&mut self.settings.eval_file);
        Ok(())
    }

    fn set_syzygy_path(&mut self, path: &str) -> Result<(), String> {
        path.clone_into(&mut self.settings.syzygy_path);
        Ok(())
    }

    fn set_table_path(&mut self, path: &str) -> Result<(), String> {
        if !path.is_empty() && !std::path::Path::new(path).is_dir() {
            return Err(format!("option TablePath: {} is not a folder", quoted(path)));
        }
        path.clone_into(&mut self.settings.table_path);
        Ok(())
    }
}
