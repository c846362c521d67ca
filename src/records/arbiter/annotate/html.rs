//! Annotated games as one page that needs no script and no other file. Users' text is escaped as it goes in.

use html_escape::encode_text;

use super::{Annotated, MainMove, Mark, MarkedMove, diagram, graph};
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::arbiter::CheckReport;
use crate::records::pdn;
use crate::records::read::GameResult;

/// What follows the last [`section`].
pub const END: &str = "</body>\n</html>\n";

/// What comes before the first [`section`].
pub fn beginning(lang: Lang) -> String {
    format!(
        "<!doctype html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n{}<h1>{title}</h1>\n",
        lang.code(),
        include_str!("page.css"),
        diagram::definitions(),
        title = lang.text(Text::PageTitle),
    )
}

/// One game. `number` must differ from that of every other game on the page.
pub fn section(game: &Annotated, number: u64, lang: Lang) -> String {
    let pending = &game.pending;
    let anchor = format!("g{number}");
    let known = |name| pending.sheet.tag(name).filter(|value| !value.chars().all(|c| "?.- ".contains(c)));
    let colours = Side::BOTH.map(|side| pending.report.game.colour(side));
    let names =
        colours.map(|colour| known(colour.pick("White", "Black")).map_or_else(|| colour.say(lang), str::to_owned));
    let occasion: Vec<&str> = ["Event", "Site", "Date", "Round"].into_iter().filter_map(known).collect();
    let mut html = format!(
        "<section id=\"{anchor}\">\n<h2>{} – {} <span>{}</span></h2>\n<p class=\"faint\">{}</p>\n",
        encode_text(&names[0]),
        encode_text(&names[1]),
        result_text(&pending.report),
        encode_text(&occasion.join(" · ")),
    );
    if !pending.plies.is_empty() {
        html += &graph::draw(game, &anchor, lang);
        html += &counts(game, &names, lang);
    }
    if let Some(ply) = game.losing_move() {
        let sentence = lang.fill(Text::LostWith, &[&colours[ply.at.side].say(lang), &ply.at, &ply.text]);
        html += &format!("<p><strong>{}</strong></p>\n", encode_text(&sentence));
    }
    html += &moves(game, &anchor);
    html += "<div class=\"figures\">\n";
    html.extend(game.marked().map(|(ply, marked)| figure(game, ply, marked, &anchor, lang)));
    let ending = pending.report.standing.ruling().map(|ruling| lang.capitalised(&ruling.say(lang))).unwrap_or_default();
    html + &format!(
        "<figure>{}<figcaption><strong>{}</strong><br>{}</figcaption></figure>\n</div>\n</section>\n",
        diagram::draw(pending.report.game, &pending.fens[pending.plies.len()], &[]),
        lang.text(Text::FinalPosition),
        encode_text(&ending),
    )
}

/// With the side that moves first on the left, as the names are.
fn result_text(report: &CheckReport) -> String {
    match report.result {
        GameResult::Win(colour) => pdn::write_result(report.game, GameResult::Win(report.game.colour(colour))),
        result => pdn::write_result(report.game, result),
    }
}

fn counts(game: &Annotated, names: &[String; 2], lang: Lang) -> String {
    let heading = |mark: Mark| {
        format!("<th class=\"{}\">{} {}</th>", mark.class(), lang.capitalised(&mark.say(lang)), mark.symbol())
    };
    let row = |side: Side| {
        let cell = |figure: Option<f64>| {
            format!("<td>{}</td>", figure.map_or("–".to_owned(), |figure| format!("{figure:.0}")))
        };
        let figures = [game.accuracy(side), game.centipawn_loss(side)].map(cell);
        let cells = Mark::ALL.map(|mark| format!("<td>{}</td>", game.count(side, mark)));
        format!("<tr><th>{}</th>{}</tr>", encode_text(&names[side]), cells.concat() + &figures.concat())
    };
    let figures = [Text::Accuracy, Text::CentipawnLoss].map(|text| format!("<th>{}</th>", text.say(lang)));
    let headings = Mark::ALL.map(heading).concat() + &figures.concat();
    format!("<table><tr><td></td>{}</tr>{}</table>\n", headings, Side::BOTH.map(row).concat())
}

fn moves(game: &Annotated, anchor: &str) -> String {
    let mut html = String::from("<p class=\"moves\">");
    let mut follows_white = false;
    for (ply, marked) in game.pending.plies.iter().zip(&game.marks) {
        let is_white = ply.at.side == Side::White;
        let number = if follows_white && !is_white { String::new() } else { format!("{}&nbsp;", ply.at) };
        let text = encode_text(&ply.text);
        html += &match marked.as_ref().map(|marked| marked.mark) {
            Some(mark) => {
                let class = mark.class();
                let symbol = mark.symbol();
                let ply = ply.at.ply;
                format!("<a class=\"{class}\" href=\"#{anchor}-{ply}\">{number}{text}{symbol}</a> ")
            }
            None => format!("<span>{number}{text}</span> "),
        };
        let remarks: Vec<String> = ply.remarks.iter().filter_map(|remark| prose(remark)).collect();
        html.extend(remarks.iter().map(|remark| format!("<i>{}</i> ", encode_text(remark))));
        follows_white = is_white && remarks.is_empty();
    }
    html + "</p>\n"
}

/// A comment without commands for programs, such as `[%clk 0:05:00]`, if anything else is in it.
fn prose(comment: &str) -> Option<String> {
    let mut pieces = comment.split("[%");
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        text += piece.split_once(']').map_or(piece, |(_, after_command)| after_command);
    }
    (!text.trim().is_empty()).then_some(text)
}

/// The position before a marked move, with that move and the better one as arrows.
fn figure(game: &Annotated, ply: &MainMove, marked: &MarkedMove, anchor: &str, lang: Lang) -> String {
    let index = ply.at.ply;
    let arrows = [("played", ply.uci.as_str()), ("better", marked.better_uci.as_str())];
    let result = result_text(&game.pending.report);
    let before = game.evaluations[index - 1].figure(game.pending.report.game).unwrap_or(result.to_owned());
    let after = game.evaluations[index].figure(game.pending.report.game).unwrap_or(result.to_owned());
    let mut better_line = String::new();
    for (at, text) in &marked.better {
        if better_line.is_empty() || at.side == Side::White {
            better_line += &format!("{at}\u{a0}");
        }
        better_line += &format!("{text} ");
    }
    format!(
        "<figure id=\"{anchor}-{index}\">{}<figcaption><strong class=\"{}\">{} {}{}</strong> \
         <span class=\"faint\">{before} → {after}</span><br>{}<br><span class=\"faint\">{}</span></figcaption></figure>\n",
        diagram::draw(game.pending.report.game, &game.pending.fens[index - 1], &arrows),
        marked.mark.class(),
        ply.at,
        encode_text(&ply.text),
        marked.mark.symbol(),
        encode_text(&marked.say(lang)),
        encode_text(&better_line),
    )
}
