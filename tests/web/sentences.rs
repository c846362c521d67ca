//! Every rule, move and refusal is put in words, in both languages.

use pretty_assertions::assert_eq;
use serde_json::json;
use zeka::boards::kit::words::Rule;
use zeka::catalogue::{self, Family, GameInfo};
use zeka::game::messages::{Lang, Message, Say};
use zeka::play::LiveGame;
use zeka::records::arbiter::{self, Options};
use zeka::records::notation::Notation;
use zeka::records::rulings::Rules;

use crate::api::{ask, try_ask};

const LANGS: [Lang; 2] = [Lang::English, Lang::Turkish];

fn full_sized() -> impl Iterator<Item = &'static GameInfo> {
    catalogue::all().filter(|game| game.full_size() == *game)
}

fn is_whole(message: &Message) -> bool {
    let [english, turkish] = LANGS.map(|lang| message.say(lang));
    let slots = |words: &str| words.matches('{').count();
    english != turkish
        && slots(message.words[0]) == slots(message.words[1])
        && [english, turkish].iter().all(|text| text.ends_with('.') && !text.contains("  ") && !text.contains(" ."))
}

/// Whether `text` is `template` with something in each slot.
fn fills(template: &str, text: &str) -> bool {
    let mut rest = Some(text);
    for part in template.trim_end_matches('.').split(['{', '}']).step_by(2) {
        rest = rest.and_then(|rest| Some(rest.split_once(part)?.1));
    }
    rest.is_some()
}

fn check(game: &'static GameInfo, rule: &Rule) -> anyhow::Result<()> {
    anyhow::ensure!(rule.legal.or(rule.illegal).is_some(), "no example");
    if let Some(case) = rule.legal {
        let (mut live, last) = LiveGame::before(game, &case)?;
        let legal = live.read(last, Notation::English, Lang::English).map_err(|why| anyhow::anyhow!(why.text))?;
        let told = live.play_and_tell(&legal)?;
        anyhow::ensure!(told.iter().any(|message| message.words == case.words && is_whole(message)), "{told:?}");
    }
    for (case, lang) in rule.illegal.iter().flat_map(|case| LANGS.map(|lang| (case, lang))) {
        let (live, last) = LiveGame::before(game, case)?;
        let said = live.read(last, Notation::English, lang).map_or_else(|mistake| mistake.text, |_| String::new());
        let is_said =
            if game.family == Family::Chess { !said.is_empty() } else { fills(case.words[lang as usize], &said) };
        anyhow::ensure!(is_said, "{said:?}");
    }
    Ok(())
}

#[test]
fn each_rule_has_its_sentence_in_both_languages() {
    let games: Vec<_> = full_sized().filter(|game| game.family == Family::Board || game.is_standard_chess()).collect();
    assert!(games.len() > 18);
    let rules = games.into_iter().flat_map(|game| game.look().rules.rules.iter().map(move |rule| (game, rule)));
    let fault = |(game, rule): (&'static GameInfo, &Rule)| {
        check(game, rule).err().map(|why| format!("{}: {}: {why}", game.id, rule.text[0]))
    };
    assert_eq!(rules.filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_rule_of_every_game_is_shown_on_a_board() {
    let fault = |game: &GameInfo| match try_ask(&json!({"op": "rules", "game": game.id, "lang": "tr"})) {
        Ok(answer) => {
            let is_shown = |rule: &serde_json::Value| rule["legal"]["way"].is_object() || rule["illegal"].is_object();
            (!answer["rules"].as_array().unwrap().iter().all(is_shown)).then(|| game.id.to_owned())
        }
        Err(error) => Some(format!("{}: {error}", game.id)),
    };
    assert_eq!(catalogue::all().filter(|game| game.fairy.is_none()).filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_move_and_every_wrong_touch_of_a_random_game_has_words() {
    for game in catalogue::all() {
        let mut random = fastrand::Rng::with_seed(18);
        let (mut live, _) = LiveGame::new(game, None, Rules::Fide).unwrap();
        while live.verdict(Lang::English).is_none() && live.plies().len() < 120 {
            let way = random.choice(live.ways()).unwrap();
            let right = random.usize(..=way.legs.len());
            let mut cells: Vec<String> = way.legs[..right].iter().map(|leg| leg.cell.clone()).collect();
            cells.push(random.choice(&live.view.cells).unwrap().name.clone());
            let [english, turkish] = LANGS.map(|lang| live.explain(&cells, &[], lang).map(|mistake| mistake.text));
            assert!(english.is_none() || english != turkish, "{} {cells:?}", live.fen());
            let told = live.play_and_tell(&way.text).unwrap();
            assert!(!told.is_empty() && told.iter().all(is_whole), "{}: {told:?}", game.id);
        }
    }
}

#[test]
fn mangala_says_what_was_captured_and_why_a_player_moves_again() {
    let record = json!({"game": "mangala", "fen": "4,4,4,4,3,4/4,4,4,4,4,3 w 1 1", "moves": ["4", "6", "1"]});
    let story = &ask(json!({"op": "show", "record": record}))["story"];
    assert_eq!(story[0]["sentences"][1], "The last stone falls in the store, so the same player moves again.");
    assert_eq!(
        story[1]["sentences"][1],
        "The last stone makes the other side's pit 2 even, so its 4 stones are captured."
    );
    assert_eq!(story[2]["side"], 1);
}

#[test]
fn the_board_and_the_arbiter_give_the_rule_with_its_counts() {
    let cases = [
        ("turkish-draughts", "8/7b/3b4/8/b2b4/w2w4/8/8 w 0", "a3 a5", "a3a5", "this way takes 1, and 2 can be taken"),
        ("international-draughts", "W:W28,36:B4,14,23,31", "36 27", "36x27", "this way takes 1, and 2 can be taken"),
        ("turkish-draughts", "8/7b/3b4/8/b2b4/w2w4/8/8 w 0", "d3 d5 e5", "d3d5e5", "to its end, and this one takes 2"),
        (
            "six-mens-morris",
            "1-w-1/-2b-/w1-2/-bbb-/w-1-1 w 2 2 0",
            "a5 c2",
            "a5xc2",
            "c2 is in a mill, and safe while others are in none. Their number is 1",
        ),
    ];
    for (id, fen, cells, text, reason) in cases {
        let cells: Vec<&str> = cells.split(' ').collect();
        let on_board = ask(json!({"op": "explain", "record": {"game": id, "fen": fen}, "cells": cells}));
        let options = Options { game: catalogue::find(id).unwrap(), ..Options::default() };
        let record = format!("[FEN \"{fen}\"]\n\n1. {text} *");
        let item = arbiter::items(record.as_bytes(), false, options.game).unwrap().next().unwrap().unwrap();
        let in_file = arbiter::check(&item, &options).fault.unwrap().say(Lang::English);
        assert!(
            in_file.contains(reason) && in_file.starts_with(on_board["text"].as_str().unwrap()),
            "{on_board} {in_file}"
        );
    }
}
