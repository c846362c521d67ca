//! A solution in words and as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::notation::Notation;
use crate::solve::{Census, Job, Method, MoveValue, Proved, Solution, Wdl};

pub const METHODS: [(&str, Method); 3] =
    [("tables", Method::Tables), ("graph", Method::Graph), ("search", Method::Search)];

pub fn name_of(method: Method) -> &'static str {
    METHODS.iter().find(|&&(_, known)| known == method).map_or("", |&(name, _)| name)
}

pub struct SolutionReport {
    pub id: &'static str,
    pub fen: String,
    /// By its colour.
    pub mover: Side,
    pub solution: Solution,
    pub caveat: Option<String>,
    pub all_moves: bool,
    pub lang: Lang,
    pub notation: Notation,
}

#[derive(Serialize)]
struct ValueJson {
    value: Wdl,
    plies: Option<u16>,
    margin: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<[i16; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u16>,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    game: &'a str,
    fen: &'a str,
    #[serde(flatten)]
    value: ValueJson,
    best: Vec<&'a str>,
    line: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<BTreeMap<&'a str, ValueJson>>,
    method: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text") + "\n"
}

fn texts(moves: &[MoveValue]) -> Vec<&str> {
    moves.iter().map(|mv| mv.text.as_str()).collect()
}

fn plies(count: u16) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

impl SolutionReport {
    fn value_json(&self, proved: Proved) -> ValueJson {
        ValueJson {
            value: proved.value(),
            plies: proved.plies(),
            margin: proved.score().filter(|_| self.solution.has_margin),
            bounds: proved.score().is_none().then_some([proved.low, proved.high]),
            within: proved.within.filter(|_| proved.plies().is_none()),
        }
    }

    pub fn json(&self) -> String {
        let Solution { proved, moves, best, line, method, limit, .. } = &self.solution;
        let values = moves.iter().map(|mv| (mv.text.as_str(), self.value_json(mv.proved)));
        json_line(&SolutionJson {
            game: self.id,
            fen: &self.fen,
            value: self.value_json(*proved),
            best: texts(&moves[..*best]),
            line: texts(line),
            moves: self.all_moves.then(|| values.collect()),
            method: name_of(*method),
            limit: limit.map(|limit| limit.to_string()),
            note: self.caveat.as_deref(),
        })
    }

    fn notations(&self, moves: &[MoveValue]) -> String {
        moves.iter().map(|mv| self.notation.respell(&mv.notation)).collect::<Vec<_>>().join(" ")
    }

    fn verdict(&self, proved: Proved) -> String {
        let SolutionReport { mover, lang, .. } = *self;
        let Proved { low, high, .. } = proved;
        match proved.value() {
            Wdl::Win => self.solution.win_in_words(&mover.say(self.lang), proved, self.lang),
            Wdl::Loss => self.solution.win_in_words(&(!mover).say(self.lang), proved.turned(false), self.lang),
            Wdl::Draw => Text::ADraw.say(lang),
            Wdl::Unknown if self.solution.has_margin => lang.fill(Text::UnknownLead, &[&mover.say(lang), &low, &high]),
            Wdl::Unknown if low == 0 => lang.phrase(Text::DoesNotLose, &[&mover]),
            Wdl::Unknown if high == 0 => lang.phrase(Text::DoesNotLose, &[&!mover]),
            Wdl::Unknown => Text::Unknown.say(lang),
        }
    }

    pub fn words(&self) -> String {
        let lang = self.lang;
        let Solution { proved, moves, best, line, limit, .. } = &self.solution;
        let mut lines = vec![format!("{}: {}", self.id, self.fen)];
        let setting = lang.text(if moves.is_empty() { Text::AlreadyOver } else { Text::PerfectPlay });
        let cause = limit.map_or_else(String::new, |limit| format!(" ({})", lang.translate(&limit.to_string())));
        lines.push(format!("{setting}: {}{cause}.", self.verdict(*proved)));
        lines.extend(self.caveat.clone());
        if *best > 0 {
            lines.push(lang.fill(Text::MovesThatKeep, &[&self.notations(&moves[..*best])]));
            lines.push(lang.fill(Text::BestLine, &[&self.notations(line)]));
        }
        let is_shown = |mv: &&MoveValue| self.all_moves || mv.proved.value() != Wdl::Unknown;
        let shown: Vec<&MoveValue> = moves.iter().filter(is_shown).collect();
        if let Some(width) = shown.iter().map(|mv| mv.notation.len()).max() {
            lines.push(String::new());
            for mv in shown {
                lines.push(format!("  {:width$}  {}", self.notation.respell(&mv.notation), self.verdict(mv.proved)));
            }
            if !self.all_moves && moves.iter().any(|mv| mv.proved.score().is_none()) {
                lines.push(Text::AllMovesHint.say(lang));
            }
        }
        lines.join("\n") + "\n"
    }
}

fn census_row(census: &Census) -> String {
    let Census { slice, wins, draws, losses, longest_win, longest_loss } = census;
    let mut row = format!("{slice}: {wins} won, {draws} drawn, {losses} lost");
    if let Some(count) = *longest_win {
        row += &format!("; longest win {}", plies(count));
    }
    if let Some(count) = *longest_loss {
        row += &format!("; longest loss {}", plies(count));
    }
    row + "\n"
}

pub fn census(slices: &[Census], is_json: bool) -> String {
    if is_json { json_line(&slices) } else { slices.iter().map(census_row).collect() }
}

pub fn jobs(jobs: &[Job], is_json: bool) -> String {
    let row = |job: &Job| format!("{} {} {}\n", job.level, job.tier, job.positions);
    if is_json { json_line(&jobs) } else { jobs.iter().map(row).collect() }
}
