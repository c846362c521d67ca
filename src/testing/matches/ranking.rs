//! The table of a tournament in the columns of cutechess-cli, and the counts of how its games ended.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::Context;

use super::GameRecord;
use super::scores::{Rank, Scores};
use super::stats::Sample;
use crate::game::Side;
use crate::support::text::quoted;

const USUAL: &str = "Rank,Name,Elo,Error,Games,Score,DScore";
/// Each stands for several columns.
const FORMATS: [(&str, &str); 16] = [
    ("default", USUAL),
    ("minimal", "Rank,Name"),
    ("small", "Rank,Name,Games,Points"),
    ("short", "Rank,Name,Elo,Games"),
    ("concise", "Rank,Name,Elo,Error,Games"),
    ("with-points", "Rank,Name,Elo,Error,Games,Points,Score,DScore"),
    ("wide", "Rank,Name,Elo,Error,Games,W,L,D,Points,Score,DScore"),
    ("wide2", "wide,wScore,bScore"),
    ("wide3", "Rank,Name,TC,Elo,Error,Games,WLDStats,DrawStats,Terminations"),
    ("per-color", "concise,W,L,D,Points,wW,wL,wD,wPoints,bW,bL,bD,bPoints"),
    ("ordo", "Rank,Name,Elo,Points,Games,Score"),
    ("term", "concise,Score,Terminations"),
    ("draws", "wide,DStale,DMater,DRepet,DMoves,DAdj,DAgree,OtherD"),
    ("WLDStats", "W,L,D,Points,Score,wW,wL,wD,wPoints,wScore,bW,bL,bD,bPoints,bScore"),
    ("DrawStats", "DScore,DStale,DMater,DRepet,DMoves,DAdj,DAgree,OtherD"),
    ("Terminations", "Time,Illegal,Discon,Stall,WrClaim"),
];
/// With a `w` or a `b` in front, they are for one colour.
const FIGURES: [&str; 10] = ["Elo", "Error", "LOS", "Games", "W", "L", "D", "Points", "Score", "DScore"];
/// A column, how the engine fared, and the words of the ending. The first that fits counts a game.
const ENDINGS: [(&str, &str, &str); 22] = [
    ("Time", "Loss", "on time"),
    ("Illegal", "Loss", "illegal"),
    ("Discon", "Loss", "disconnects"),
    ("Stall", "Loss", "stalls"),
    ("WrClaim", "Loss", "claim"),
    ("RegulL", "Loss", ""),
    ("OtherW", "Win", "on time"),
    ("OtherW", "Win", "illegal"),
    ("OtherW", "Win", "disconnects"),
    ("OtherW", "Win", "stalls"),
    ("OtherW", "Win", "claim"),
    ("RegulW", "Win", ""),
    ("DStale", "Draw", "stalemate"),
    ("OtherD", "Draw", "timeout"),
    ("DMater", "Draw", "material"),
    ("DRepet", "Draw", "repetition"),
    ("DMoves", "Draw", "moves rule"),
    ("DMoves", "Draw", "no progress"),
    ("DCount", "Draw", "counting"),
    ("DAdj", "Draw", "adjudication"),
    ("DAgree", "Draw", "agreement"),
    ("OtherD", "Draw", ""),
];

/// For each engine, how often its games of this run ended in each way.
#[derive(Default)]
pub struct Endings(BTreeMap<(usize, String), u64>);

impl Endings {
    pub fn add(&mut self, game: &GameRecord) {
        for side in Side::BOTH {
            let fate = game.conclusion.winner.map_or("", |winner| if winner == side { "Win: " } else { "Loss: " });
            *self.0.entry((game.fixture.players[side], format!("{fate}{}", game.conclusion.reason))).or_default() += 1;
        }
    }

    fn of(&self, engine: usize) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().filter(move |((own, _), _)| *own == engine).map(|((_, words), &count)| (words.as_str(), count))
    }

    fn count(&self, engine: usize, column: &str) -> u64 {
        let column_of =
            |text: &str| ENDINGS.iter().find(|(_, fate, words)| text.starts_with(fate) && text.contains(words));
        self.of(engine)
            .filter(|(text, _)| column_of(text).is_some_and(|found| found.0 == column))
            .map(|(_, count)| count)
            .sum()
    }

    pub fn text(&self, names: &[String]) -> String {
        let mut text = String::new();
        for (engine, name) in names.iter().enumerate() {
            text += &format!("\nPlayer: {name}");
            text.extend(self.of(engine).map(|(words, count)| format!("\n   \"{words}\": {count}")));
        }
        text + "\n"
    }
}

/// The names of the columns.
#[derive(Clone, Debug)]
pub struct RankingFormat(Vec<String>);

impl Default for RankingFormat {
    fn default() -> RankingFormat {
        RankingFormat(USUAL.split(',').map(str::to_owned).collect())
    }
}

/// The colour that a column is for, and its figure.
fn figure_of(column: &str) -> Option<(Option<Side>, &str)> {
    let side = column.get(..1).and_then(Side::from_letter).filter(|_| column.starts_with(char::is_lowercase));
    Some((side, &column[usize::from(side.is_some())..])).filter(|(_, figure)| FIGURES.contains(figure))
}

impl FromStr for RankingFormat {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<RankingFormat> {
        let mut columns = Vec::new();
        for name in text.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            let is_column = ["Rank", "Name", "TC"].contains(&name) || figure_of(name).is_some();
            if is_column || ENDINGS.iter().any(|&(column, ..)| column == name) {
                columns.push(name.to_owned());
            } else {
                let format = FORMATS.iter().find(|&&(known, _)| known == name);
                let (_, parts) =
                    format.with_context(|| format!("{} is no column; -resultformat help lists them", quoted(name)))?;
                columns.extend(parts.parse::<RankingFormat>()?.0);
            }
        }
        Ok(RankingFormat(columns))
    }
}

fn figure(rank: &Rank, side: Option<Side>, name: &str) -> String {
    let results @ [losses, draws, wins] = side.map_or(rank.tally.games, |side| rank.tally.by_side[side]);
    let estimate = if side.is_some() { Sample::Games(results).estimate() } else { rank.estimate };
    let games = losses + draws + wins;
    let points = wins as f64 + draws as f64 / 2.0;
    let percent = |part: f64| format!("{:.1}%", 100.0 * part / games.max(1) as f64);
    match name {
        "Elo" => format!("{:.0}", estimate.elo),
        "Error" => format!("{:.0}", estimate.elo_error),
        "LOS" => format!("{:.1}%", 100.0 * estimate.los),
        "W" => wins.to_string(),
        "L" => losses.to_string(),
        "D" => draws.to_string(),
        "Points" => format!("{points:.1}"),
        "Score" => percent(points),
        "DScore" => percent(draws as f64),
        _ => games.to_string(),
    }
}

impl RankingFormat {
    pub fn help() -> String {
        let formats: String = FORMATS.iter().map(|(name, columns)| format!("  {name}: {columns}\n")).collect();
        let mut endings: Vec<&str> = ENDINGS.iter().map(|&(column, ..)| column).collect();
        endings.sort_unstable();
        endings.dedup();
        format!(
            "-resultformat takes columns and formats, joined by commas.\n\nColumns:\n  Rank Name TC\n  {}, each also with w or b in front\n  {}\n\nFormats:\n{formats}",
            FIGURES.join(" "),
            endings.join(" ")
        )
    }

    fn line(&self, cell: &dyn Fn(&str) -> String) -> String {
        let padded = |column: &String| match column.as_str() {
            "Rank" => format!("{:>4} ", cell(column)),
            "Name" => format!("{:<25} ", cell(column)),
            "Points" => format!("{:>8} ", cell(column)),
            _ => format!("{:>7} ", cell(column)),
        };
        self.0.iter().map(padded).collect()
    }

    pub(super) fn lines(&self, scores: &Scores, endings: &Endings) -> Vec<String> {
        let headings = [("Error", "+/-"), ("DScore", "Draw"), ("W", "Wins"), ("L", "Losses"), ("D", "Draws")];
        let heading = |column: &str| {
            headings.iter().find(|&&(name, _)| name == column).map_or(column, |&(_, text)| text).to_owned()
        };
        let mut lines = vec![self.line(&heading)];
        for (rank, place) in scores.ranking().iter().zip(1..) {
            lines.push(self.line(&|column| match (column, figure_of(column)) {
                (_, Some((side, name))) => figure(rank, side, name),
                ("Rank", _) => format!("{place}"),
                ("Name", _) => scores.plan.names[rank.engine].clone(),
                ("TC", _) => scores.plan.conditions.split(',').next().unwrap_or_default().to_owned(),
                _ => endings.count(rank.engine, column).to_string(),
            }));
        }
        lines
    }
}
