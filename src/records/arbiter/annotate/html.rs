//! Annotated games as one page that needs no script and no other file. Users' text is escaped as it goes in.

use html_escape::encode_text;

use super::{Annotated, Lapse, Mark, Ply, diagram, graph};
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};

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
    let (study, anchor) = (&game.study, format!("g{number}"));
    let known = |name| study.sheet.tag(name).filter(|value| !value.chars().all(|c| "?.- ".contains(c)));
    let names = Side::BOTH.map(|side| known(side.pick("White", "Black")).map_or_else(|| side.say(lang), str::to_owned));
    let occasion: Vec<&str> = ["Event", "Site", "Date", "Round"].into_iter().filter_map(known).collect();
    let mut html = format!(
        "<section id=\"{anchor}\">\n<h2>{} – {} <span>{}</span></h2>\n<p class=\"faint\">{}</p>\n",
        encode_text(&names[0]),
        encode_text(&names[1]),
        study.report.result.text(),
        encode_text(&occasion.join(" · ")),
    );
    if !study.plies.is_empty() {
        html += &graph::draw(game, &anchor, lang);
        html += &counts(game, &names, lang);
    }
    if let Some(ply) = game.losing_move() {
        let sentence = lang.fill(Text::LostWith, &[&ply.at.side.say(lang), &ply.at, &ply.text]);
        html += &format!("<p><strong>{}</strong></p>\n", encode_text(&sentence));
    }
    html += &moves(game, &anchor);
    html += "<div class=\"figures\">\n";
    html.extend(game.marked().map(|(ply, lapse)| figure(game, ply, lapse, &anchor, lang)));
    let ending = study.report.standing.ruling.map(|ruling| lang.capitalised(&ruling.say(lang))).unwrap_or_default();
    html + &format!(
        "<figure>{}<figcaption><strong>{}</strong><br>{}</figcaption></figure>\n</div>\n</section>\n",
        diagram::draw(study.report.game, &study.fens[study.plies.len()], &[]),
        lang.text(Text::FinalPosition),
        encode_text(&ending),
    )
}

fn counts(game: &Annotated, names: &[String; 2], lang: Lang) -> String {
    let heading = |mark: Mark| {
        format!("<th class=\"{}\">{} {}</th>", mark.class(), lang.capitalised(&mark.say(lang)), mark.symbol())
    };
    let row = |side: Side| {
        let cells = Mark::ALL.map(|mark| format!("<td>{}</td>", game.count(side, mark)));
        format!("<tr><th>{}</th>{}</tr>", encode_text(&names[side]), cells.concat())
    };
    format!("<table><tr><td></td>{}</tr>{}</table>\n", Mark::ALL.map(heading).concat(), Side::BOTH.map(row).concat())
}

fn moves(game: &Annotated, anchor: &str) -> String {
    let mut html = String::from("<p class=\"moves\">");
    let mut follows_white = false;
    for (ply, lapse) in game.study.plies.iter().zip(&game.lapses) {
        let is_white = ply.at.side == Side::White;
        let number = if follows_white && !is_white { String::new() } else { format!("{}&nbsp;", ply.at) };
        let text = encode_text(&ply.text);
        html += &match lapse.as_ref().map(|lapse| lapse.mark) {
            Some(mark) => {
                let (class, ply, symbol) = (mark.class(), ply.at.ply, mark.symbol());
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
    let first = pieces.next();
    let text: String = first.into_iter().chain(pieces.map(|p| p.split_once(']').map_or(p, |(_, rest)| rest))).collect();
    (!text.trim().is_empty()).then_some(text)
}

/// The position before a marked move, with that move and the better one as arrows.
fn figure(game: &Annotated, ply: &Ply, lapse: &Lapse, anchor: &str, lang: Lang) -> String {
    let index = ply.at.ply;
    let arrows = [("played", ply.uci.as_str()), ("better", lapse.better_uci.as_str())];
    let [before, after] = [index - 1, index]
        .map(|index| game.evaluations[index].figure().unwrap_or_else(|| game.study.report.result.text().to_owned()));
    let numbered = |(count, (at, text)): (usize, &(super::Point, String))| {
        if count == 0 || at.side == Side::White { format!("{at}\u{a0}{text} ") } else { format!("{text} ") }
    };
    format!(
        "<figure id=\"{anchor}-{index}\">{}<figcaption><strong class=\"{}\">{} {}{}</strong> \
         <span class=\"faint\">{before} → {after}</span><br>{}<br><span class=\"faint\">{}</span></figcaption></figure>\n",
        diagram::draw(game.study.report.game, &game.study.fens[index - 1], &arrows),
        lapse.mark.class(),
        ply.at,
        encode_text(&ply.text),
        lapse.mark.symbol(),
        encode_text(&lapse.say(lang)),
        encode_text(&lapse.better.iter().enumerate().map(numbered).collect::<String>()),
    )
}
