//! A match as one HTML page that needs no other file and runs no script.

use html_escape::encode_text;

use super::plot::{self, Reading};
use super::ranking::{Endings, RankingFormat};
use super::scores::Scores;
use super::text::{self, TextLayout};

const MAX_POINTS: usize = 400;

/// The first engine's Elo and LLR as they stood after each stretch of games, in the order of the schedule.
fn history(scores: &Scores) -> (Vec<Reading>, Vec<Reading>) {
    let group = scores.plan.schedule.group_size() as usize;
    let stretch = scores.results().len().div_ceil(MAX_POINTS).next_multiple_of(group).max(group);
    let mut replay = Scores::new(scores.plan.clone(), scores.shard);
    let mut elo = Vec::new();
    let mut llr = Vec::new();
    let mut place = 0;
    for results in scores.results().chunks(stretch) {
        for &letter in results {
            replay.record(place, letter);
            place += 1;
        }
        let games = replay.game_count();
        let estimate = replay.estimate(&replay.tally(0));
        elo.push(Reading { games, value: estimate.elo, error: estimate.elo_error });
        if let Some(value) = replay.llr() {
            llr.push(Reading { games, value, error: 0.0 });
        }
    }
    (elo, llr)
}

fn table(scores: &Scores) -> String {
    let mut html = String::new();
    for (index, cells) in text::table(scores).iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let cells: String = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", encode_text(cell))).collect();
        html += &format!("<tr>{cells}</tr>\n");
    }
    html
}

fn plots(scores: &Scores) -> String {
    let (elo, llr) = history(scores);
    let mut html = format!(
        "<h2>Elo over games</h2>\n<p>{} against its opponents, with the 95% interval.</p>\n{}\n",
        encode_text(&scores.plan.names[0]),
        plot::svg("Elo", &elo, &[(0.0, "")])
    );
    if let (Some(sprt), Some(model)) = (scores.plan.sprt, text::model(scores)) {
        let (lower, upper) = sprt.bounds();
        let state = scores.accepted().map_or("no bound was reached".to_owned(), text::verdict);
        html += &format!(
            "<h2>LLR over games</h2>\n<p>H0 is {} and H1 is {}, in {model}: {state}.</p>\n{}\n",
            sprt.elo0,
            sprt.elo1,
            plot::svg("LLR", &llr, &[(lower, "accept H0"), (upper, "accept H1")])
        );
    }
    html
}

pub fn html(scores: &Scores) -> String {
    let plan = &scores.plan;
    let state = if scores.is_finished() { "" } else { ", not finished" };
    let about = format!(
        "{}, {} games{state}; {}; seed {}",
        plan.game,
        scores.game_count(),
        plan.conditions,
        plan.schedule.seed
    );
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
<p>{about}</p>
<div class="wide"><table>
{table}</table></div>
{plots}<h2>Results</h2>
<pre>{results}</pre>
</body>
</html>
"#,
        title = encode_text(&plan.names.join(" vs ")),
        style = include_str!("report.css"),
        about = encode_text(&about),
        table = table(scores),
        plots = plots(scores),
        results =
            encode_text(&text::block(scores, TextLayout::Fastchess, &RankingFormat::default(), &Endings::default())),
    )
}
