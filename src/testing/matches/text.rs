//! A match's results as text, in the lines that scripts know from fastchess and cutechess-cli.

use std::time::Duration;

use super::GameRecord;
use super::convention::Convention;
use super::ranking::{Endings, RankingFormat};
use super::schedule::{Fixture, Grouping};
use super::scores::{Rank, ResultCounts, Scores};
use super::stats::{Estimate, Hypothesis};
use crate::catalogue;
use crate::game::Side;
use crate::support::text::aligned;

const RULE: &str = "--------------------------------------------------";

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

/// `01:02:03`.
pub fn clock_time(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

pub fn start_line(fixture: Fixture, scores: &Scores) -> String {
    let colour = |side| catalogue::find(&scores.plan.game).map_or(side, |game| game.colour(side));
    let players = versus(scores, Side::BOTH.map(|side| fixture.players[colour(side)]));
    let games = scores.plan.schedule.game_count(crate::game::shard::Shard::WHOLE);
    format!(
        "Started game {} of {} ({players})",
        fixture.number,
        games.map_or("?".to_owned(), |games| games.to_string())
    )
}

/// A line for `-epdout`. fastchess writes the counters of chess as operations.
pub fn last_position(game: &GameRecord, convention: Convention) -> String {
    match game.last_fen.rsplitn(3, ' ').collect::<Vec<_>>()[..] {
        [number, clock, rest] if convention == Convention::Fastchess && game.game.has_fide_rules() => {
            format!("{rest} hmvc {clock}; fmvn {number};\n")
        }
        _ => format!("{}\n", game.last_fen),
    }
}

/// The most by which each engine's moves took longer than it said.
pub fn latency_line(game: &GameRecord, scores: &Scores) -> String {
    let worst = Side::BOTH.map(|side| {
        let stats = game.plies.iter().filter(|ply| ply.side == side).filter_map(|ply| ply.stats.as_ref());
        let most = stats.map(|stats| stats.time.as_millis().saturating_sub(stats.info.milliseconds.into())).max();
        format!("{} {} ms", scores.plan.names[game.fixture.players[side]], most.unwrap_or(0))
    });
    format!("Greatest latency in game {}: {}", game.fixture.number, worst.join(", "))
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
pub fn model(scores: &Scores) -> Option<String> {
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

fn side_line(label: &str, [losses, draws, wins]: [u64; 3]) -> Option<String> {
    let games = losses + draws + wins;
    let score = (wins as f64 + draws as f64 / 2.0) / games as f64;
    (games > 0).then(|| format!("...      {label}: {wins} - {losses} - {draws}  [{score:.3}] {games}"))
}

fn cutechess_lines(scores: &Scores, tally: &ResultCounts) -> Vec<String> {
    let convention = scores.plan.schedule.convention();
    let Estimate { elo, elo_error, los, .. } = scores.estimate(tally);
    let [losses, draws, wins] = tally.games;
    let [white, black] = tally.by_side;
    let name = &scores.plan.names[0];
    let (mut lines, decimals, los) = match convention {
        Convention::Zeka => (vec![score_line(scores, 0)], 1, los),
        Convention::Fastchess => (Vec::new(), 2, los),
        Convention::Cutechess => {
            let lines = [
                side_line(&format!("{name} playing White"), white),
                side_line(&format!("{name} playing Black"), black),
                side_line("White vs Black", [white[0] + black[2], draws, white[2] + black[0]]),
            ];
            // Its likelihood of superiority leaves the draws out.
            let lead = (wins as f64 - losses as f64) / (2.0 * (wins + losses).max(1) as f64).sqrt();
            (lines.into_iter().flatten().collect(), 1, libm::erfc(-lead) / 2.0)
        }
    };
    let [elo, error, los, draws] =
        [elo, elo_error, 100.0 * los, percent(draws, tally.game_count())].map(|number| format!("{number:.decimals$}"));
    lines.push(format!("Elo difference: {elo} +/- {error}, LOS: {los} %, DrawRatio: {draws} %"));
    lines
}

fn three_digits(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

/// The lines among the results, and the verdict that follows them.
fn sprt_lines(scores: &Scores, layout: TextLayout) -> Option<(Vec<String>, Option<String>)> {
    let convention = scores.plan.schedule.convention();
    let sprt = scores.plan.sprt?;
    let llr = scores.llr()?;
    let (lower, upper) = sprt.bounds();
    let progress = 100.0 * llr / if llr < 0.0 && convention != Convention::Cutechess { -lower } else { upper };
    let range = [sprt.elo0, sprt.elo1];
    let accepted = scores.accepted().filter(|_| scores.is_finished());
    let ending = accepted.map_or(String::new(), |accepted| format!(" - {}", verdict(accepted)));
    let mut lines = Vec::new();
    if layout != TextLayout::Cutechess {
        lines.push(format!("LLR: {llr:.2} ({progress:.1}%) ({lower:.2}, {upper:.2}) {range:.2?}"));
    }
    if layout != TextLayout::Fastchess {
        let show = |number| {
            if convention == Convention::Cutechess { three_digits(number).to_string() } else { format!("{number:.2}") }
        };
        let progress = if convention == Convention::Fastchess { progress.abs() } else { progress };
        lines.push(format!(
            "SPRT: llr {} ({progress:.1}%), lbound {}, ubound {}{ending}",
            show(llr),
            show(lower),
            show(upper)
        ));
    }
    if convention.is_zeka() {
        lines.push(format!("SPRT model: {}", model(scores)?));
    }
    Some((
        lines,
        accepted.filter(|_| layout != TextLayout::Cutechess).map(|_| format!("SPRT ({range:.2?}) completed{ending}")),
    ))
}

/// The rating table's headings and rows.
pub(super) fn table(scores: &Scores) -> Vec<Vec<String>> {
    let headings = ["Rank", "Name", "Elo", "+/-", "nElo", "+/-", "Games", "Wins", "Losses", "Draws", "Score"];
    let mut rows = vec![headings.map(str::to_owned).to_vec()];
    for (Rank { engine, tally, estimate }, rank) in scores.ranking().into_iter().zip(1..) {
        let [losses, draws, wins] = tally.games;
        let ratings = [estimate.elo, estimate.elo_error, estimate.normalized_elo, estimate.normalized_error];
        let mut row = vec![format!("{rank}"), scores.plan.names[engine].clone()];
        row.extend(ratings.map(|rating| format!("{rating:.1}")));
        row.extend([tally.game_count(), wins, losses, draws].map(|count| count.to_string()));
        row.push(format!("{:.1}%", 100.0 * tally.score()));
        rows.push(row);
    }
    rows
}

/// The table as fastchess has it.
fn fastchess_table(scores: &Scores) -> Vec<String> {
    let width = scores.plan.names.iter().map(|name| name.chars().count()).fold(25, usize::max);
    let line = |place: &str, name: &str, figures: [String; 7], pairs: &str| {
        format!("{place:>4} {name:<width$} {} {pairs:>20}", figures.map(|figure| format!("{figure:>10}")).join(" "))
    };
    let headings = ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw"].map(str::to_owned);
    let mut lines = vec![line("Rank", "Name", headings, "Ptnml(0-2)")];
    for (Rank { engine, tally, estimate }, place) in scores.ranking().into_iter().zip(1..) {
        let (draws, pairs) = match scores.plan.counts_pairs {
            true => (percent(tally.pairs[2], tally.pairs.iter().sum()), format!("{:?}", tally.pairs)),
            false => (percent(tally.games[1], tally.game_count()), String::new()),
        };
        let [elo, error, normalized, normalized_error] =
            [estimate.elo, estimate.elo_error, estimate.normalized_elo, estimate.normalized_error]
                .map(|elo| format!("{elo:.2}"));
        let [score, draws] = [100.0 * tally.score(), draws].map(|share| format!("{share:.1}%"));
        let figures = [elo, error, normalized, normalized_error, tally.game_count().to_string(), score, draws];
        lines.push(line(&format!("{place}"), &scores.plan.names[engine], figures, &pairs));
    }
    lines
}

/// The results so far, as they are printed.
pub fn block(scores: &Scores, layout: TextLayout, format: &RankingFormat, endings: &Endings) -> String {
    let convention = scores.plan.schedule.convention();
    let mut lines = results(scores, layout, format, endings);
    let (sprt, verdict) = sprt_lines(scores, layout).unwrap_or_default();
    lines.extend(sprt);
    if convention.is_zeka() || layout != TextLayout::Cutechess {
        lines.insert(0, RULE.to_owned());
        lines.push(RULE.to_owned());
    }
    lines.extend(verdict);
    lines.join("\n") + "\n"
}

fn results(scores: &Scores, layout: TextLayout, format: &RankingFormat, endings: &Endings) -> Vec<String> {
    let mut lines = Vec::new();
    if scores.plan.names.len() > 2 {
        match layout {
            TextLayout::Both => {
                lines.extend((0..scores.plan.schedule.pairings.len()).map(|pairing| score_line(scores, pairing)));
                lines.extend(aligned(&table(scores), 1));
            }
            TextLayout::Fastchess => lines = fastchess_table(scores),
            TextLayout::Cutechess => lines = format.lines(scores, endings),
        }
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
    lines
}
