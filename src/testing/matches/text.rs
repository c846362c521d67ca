//! A match's results as text, in the lines that scripts know from fastchess and cutechess-cli.

use super::GameRecord;
use super::schedule::Grouping;
use super::scores::{ResultCounts, Scores};
use super::stats::Hypothesis;

/// Whose lines to print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextLayout {
    #[default]
    Both,
    Fastchess,
    Cutechess,
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// Over nothing, the count stands for the ratio.
fn ratio(above: u64, below: u64) -> f64 {
    above as f64 / below.max(1) as f64
}

fn versus(scores: &Scores, [first, second]: [usize; 2]) -> String {
    format!("{} vs {}", scores.plan.names[first], scores.plan.names[second])
}

pub fn game_line(game: &GameRecord, scores: &Scores) -> String {
    let number = game.fixture.number;
    let players = versus(scores, game.players_by_colour());
    format!("Finished game {number} ({players}): {} {{{}}}", game.score_text(), game.conclusion.reason)
}

pub fn score_line(scores: &Scores, pairing: usize) -> String {
    let (engines, tally) = scores.pairings().nth(pairing).unwrap_or_default();
    let [losses, draws, wins] = tally.games;
    let players = versus(scores, engines);
    let games = tally.game_count();
    format!("Score of {players}: {wins} - {losses} - {draws}  [{:.3}] {games}", tally.score())
}

/// The standing in a few words, for a progress line.
pub fn brief(scores: &Scores) -> String {
    let tally = scores.tally(0);
    let [losses, draws, wins] = tally.games;
    let estimate = scores.estimate(&tally);
    let llr = scores.llr().map_or(String::new(), |llr| format!(", LLR {llr:.2}"));
    format!("+{wins} -{losses} ={draws}, Elo {:.1} +/- {:.1}{llr}", estimate.elo, estimate.elo_error)
}

/// The unit of the SPRT's bounds, and what it counts.
pub(super) fn model(scores: &Scores) -> Option<String> {
    let unit = if scores.sprt_counts_pairs() { "game pairs" } else { "single games" };
    Some(format!("{} Elo over {unit}", scores.plan.sprt?.model))
}

pub(super) fn verdict(accepted: Hypothesis) -> String {
    format!("{accepted:?} was accepted")
}

fn fastchess_lines(scores: &Scores, tally: &ResultCounts) -> Vec<String> {
    let [losses, draws, wins] = tally.games;
    let estimate = scores.estimate(tally);
    let [lost, worse, even, better, won] = tally.pairs;
    let games = tally.game_count();
    let has_pairs = scores.plan.counts_pairs;
    let ratios = if has_pairs {
        let draw_ratio = percent(even, tally.pairs.iter().sum());
        format!("DrawRatio: {draw_ratio:.2} %, PairsRatio: {:.2}", ratio(better + won, lost + worse))
    } else {
        format!("DrawRatio: {:.2} %", percent(draws, games))
    };
    let mut lines = vec![
        format!("Results of {} ({}):", versus(scores, [0, 1]), scores.plan.conditions),
        format!(
            "Elo: {:.2} +/- {:.2}, nElo: {:.2} +/- {:.2}",
            estimate.elo, estimate.elo_error, estimate.normalized_elo, estimate.normalized_error
        ),
        format!("LOS: {:.2} %, {ratios}", 100.0 * estimate.los),
        format!(
            "Games: {games}, Wins: {wins}, Losses: {losses}, Draws: {draws}, Points: {:.1} ({:.2} %)",
            tally.points(),
            100.0 * tally.score()
        ),
    ];
    if has_pairs {
        let split = ratio(tally.split_pairs, even - tally.split_pairs);
        lines.push(format!("Ptnml(0-2): {:?}, WL/DD Ratio: {split:.2}", tally.pairs));
    }
    lines
}

fn cutechess_lines(scores: &Scores, tally: &ResultCounts) -> Vec<String> {
    let estimate = scores.estimate(tally);
    let los = 100.0 * estimate.los;
    let draw_ratio = percent(tally.games[1], tally.game_count());
    let elo = format!("{:.1} +/- {:.1}", estimate.elo, estimate.elo_error);
    vec![score_line(scores, 0), format!("Elo difference: {elo}, LOS: {los:.1} %, DrawRatio: {draw_ratio:.1} %")]
}

fn sprt_lines(scores: &Scores, layout: TextLayout) -> Option<Vec<String>> {
    let sprt = scores.plan.sprt?;
    let llr = scores.llr()?;
    let (lower, upper) = sprt.bounds();
    let progress = 100.0 * llr / if llr < 0.0 { -lower } else { upper };
    let range = [sprt.elo0, sprt.elo1];
    let ending = match scores.accepted() {
        Some(accepted) if scores.is_finished() => format!(" - {}", verdict(accepted)),
        _ => String::new(),
    };
    let mut lines = Vec::new();
    if layout != TextLayout::Cutechess {
        lines.push(format!("LLR: {llr:.2} ({progress:.1}%) ({lower:.2}, {upper:.2}) {range:.2?}"));
    }
    if layout != TextLayout::Fastchess {
        lines.push(format!("SPRT: llr {llr:.2} ({progress:.1}%), lbound {lower:.2}, ubound {upper:.2}{ending}"));
    }
    lines.push(format!("SPRT model: {}", model(scores)?));
    if layout != TextLayout::Cutechess && !ending.is_empty() {
        lines.push(format!("SPRT ({range:.2?}) completed{ending}"));
    }
    Some(lines)
}

/// The rating table's headings and rows. Each engine is rated against the opponents that it met.
pub(super) fn table(scores: &Scores) -> Vec<Vec<String>> {
    let headings = ["Rank", "Name", "Elo", "+/-", "nElo", "+/-", "Games", "Wins", "Losses", "Draws", "Score"];
    let mut rows = vec![headings.map(str::to_owned).to_vec()];
    for ((name, tally, estimate), rank) in scores.ranking().into_iter().zip(1..) {
        let [losses, draws, wins] = tally.games;
        let ratings = [estimate.elo, estimate.elo_error, estimate.normalized_elo, estimate.normalized_error];
        let mut row = vec![format!("{rank}"), name.to_owned()];
        row.extend(ratings.map(|rating| format!("{rating:.1}")));
        row.extend([tally.game_count(), wins, losses, draws].map(|count| count.to_string()));
        row.push(format!("{:.1}%", 100.0 * tally.score()));
        rows.push(row);
    }
    rows
}

fn table_lines(scores: &Scores) -> Vec<String> {
    let rows = table(scores);
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let cell = |(column, text): (usize, &String)| match column {
        1 => format!("{text:<0$}", width(column)),
        _ => format!("{text:>0$}", width(column)),
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ")).collect()
}

/// The results so far, as lines.
pub fn results(scores: &Scores, layout: TextLayout) -> Vec<String> {
    let mut lines = Vec::new();
    if scores.plan.names.len() > 2 {
        lines.extend((0..scores.plan.schedule.pairings.len()).map(|pairing| score_line(scores, pairing)));
        lines.extend(table_lines(scores));
    } else {
        let tally = scores.tally(0);
        if layout != TextLayout::Fastchess {
            lines.extend(cutechess_lines(scores, &tally));
        }
        if layout != TextLayout::Cutechess {
            lines.extend(fastchess_lines(scores, &tally));
        }
    }
    if scores.plan.schedule.grouping == Grouping::FiveSets {
        for (engines, tally) in scores.pairings() {
            let [lost, drawn, won] = tally.five_set_matches;
            lines.push(format!("Five-set matches of {}: {won} - {lost} - {drawn}", versus(scores, engines)));
        }
    }
    lines.extend(sprt_lines(scores, layout).unwrap_or_default());
    lines
}
