//! Ratings as a list, a cross table and a plot.

use html_escape::encode_text;
use serde::Serialize;

use super::{Fit, Pool};
use crate::support::plot::range_around;
use crate::support::text::aligned;

/// A larger cross table would not be read.
pub const MOST_CROSSED: usize = 40;

#[derive(Serialize)]
pub struct RatedPlayer<'a> {
    #[serde(skip)]
    pub index: usize,
    pub name: &'a str,
    pub elo: f64,
    pub error: f64,
    pub games: u64,
    pub score: f64,
    /// From 1. Players of different groups are not linked by games.
    pub group: usize,
    /// Only where there are two players.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pentanomial: Option<[u64; 5]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub llr: Option<f64>,
}

fn points([_, draws, wins]: [u64; 3]) -> f64 {
    wins as f64 + draws as f64 / 2.0
}

/// The best first.
pub fn rank<'a>(pool: &'a Pool, fit: &Fit) -> Vec<RatedPlayer<'a>> {
    let mut groups = indexmap::IndexSet::new();
    let mut players = Vec::new();
    for (index, results) in pool.totals().into_iter().enumerate() {
        let rating = fit.ratings[index];
        let games: u64 = results.iter().sum();
        players.push(RatedPlayer {
            index,
            name: &pool.names[index],
            elo: rating.elo,
            error: rating.error,
            games,
            score: points(results) / games as f64,
            group: groups.insert_full(rating.group).0 + 1,
            pentanomial: None,
            llr: None,
        });
    }
    players.sort_by(|left, right| right.elo.total_cmp(&left.elo));
    players
}

fn printable(name: &str) -> String {
    name.replace(char::is_control, " ")
}

pub fn list(players: &[RatedPlayer<'_>]) -> Vec<String> {
    let mut rows = vec![["Rank", "Name", "Elo", "+/-", "Games", "Score", "Group"].map(str::to_owned).to_vec()];
    for (player, place) in players.iter().zip(1..) {
        let RatedPlayer { name, elo, error, games, score, group, .. } = player;
        let figures = [format!("{elo:.1}"), format!("{error:.1}"), games.to_string(), format!("{:.1}%", 100.0 * score)];
        rows.push(
            [format!("{place}"), printable(name)].into_iter().chain(figures).chain([group.to_string()]).collect(),
        );
    }
    if players.iter().all(|player| player.group == 1) {
        rows.iter_mut().for_each(|row| _ = row.pop());
    }
    aligned(&rows, 1)
}

/// Each row's points against each column, of how many games.
pub fn cross_table(pool: &Pool, players: &[RatedPlayer<'_>]) -> Vec<String> {
    let players = &players[..players.len().min(MOST_CROSSED)];
    let mut rows = vec![
        [String::new(), String::new()].into_iter().chain((1..=players.len()).map(|place| place.to_string())).collect(),
    ];
    for (player, place) in players.iter().zip(1..) {
        let cell = |opponent: &RatedPlayer<'_>| match pool.results_between(player.index, opponent.index) {
            [0, 0, 0] => "-".to_owned(),
            results => format!("{}/{}", points(results), results.iter().sum::<u64>()),
        };
        rows.push([format!("{place}"), printable(player.name)].into_iter().chain(players.iter().map(cell)).collect());
    }
    aligned(&rows, 1)
}

/// An SVG file with a bar for each player.
pub fn plot(players: &[RatedPlayer<'_>]) -> String {
    let ends: Vec<f64> =
        players.iter().flat_map(|player| [player.elo - player.error - 1.0, player.elo + player.error + 1.0]).collect();
    let range = range_around(&ends);
    let across = |elo: f64| 260.0 + 420.0 * (elo - range.start) / (range.end - range.start);
    let height = 24 * players.len() + 50;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 {height}" font-family="sans-serif" font-size="13">
<rect width="800" height="{height}" fill="white"/><text x="470" y="20" text-anchor="middle">Elo, with the 95% interval</text>
"#
    );
    for (row, RatedPlayer { name, elo, error, .. }) in players.iter().enumerate() {
        let y = 48 + 24 * row;
        let [low, middle, high] = [elo - error, *elo, elo + error].map(across);
        svg += &format!(
            r#"<g transform="translate(0 {y})"><text x="250" y="4" text-anchor="end">{}</text><path d="M260 0H680" stroke="gainsboro"/><path d="M{low:.1} 0H{high:.1}" stroke="steelblue" stroke-width="3"/><circle cx="{middle:.1}" r="5" fill="steelblue"/><text x="690" y="4">{elo:.0} ± {error:.0}</text></g>
"#,
            encode_text(&printable(name))
        );
    }
    svg + "</svg>\n"
}
