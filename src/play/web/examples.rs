//! Each rule of a game with the positions that show it.

use anyhow::{Context, anyhow};
use serde_json::{Value, json};

use crate::boards::kit::words::Case;
use crate::catalogue::GameInfo;
use crate::catalogue::view::View;
use crate::game::messages::{Lang, Say};
use crate::play::LiveGame;
use crate::records::notation::Notation;
use crate::records::rulings::Rules;

impl LiveGame {
    /// The game before the last move of `case`, and that move.
    pub fn before(game: &'static GameInfo, case: &Case) -> anyhow::Result<(LiveGame, &'static str)> {
        let (mut live, _) = LiveGame::new(game, Some(case.fen).filter(|fen| !fen.is_empty()), Rules::Fide)?;
        let mut moves = case.moves.split(' ');
        let last = moves.next_back().context("an example has a move")?;
        moves.try_for_each(|text| live.play(text))?;
        Ok((live, last))
    }
}

fn legal(game: &'static GameInfo, case: &Case, lang: Lang) -> anyhow::Result<Value> {
    let (mut live, last) = LiveGame::before(game, case)?;
    let text = live.read(last, Notation::English, lang).map_err(|mistake| anyhow!(mistake.text))?;
    let scene = live.scene();
    let way = live.ways().into_iter().find(|way| way.text == text);
    let sentences: Vec<String> = live.play_and_tell(&text)?.iter().map(|sentence| sentence.say(lang)).collect();
    let after = json!({ "scene": live.scene(), "change": live.last_change(), "check": live.check() });
    Ok(json!({ "scene": scene, "way": way, "after": after, "sentences": sentences }))
}

fn illegal(game: &'static GameInfo, case: &Case, notation: Notation, lang: Lang) -> anyhow::Result<Value> {
    let (live, last) = LiveGame::before(game, case)?;
    let mistake = live.read(last, notation, lang).err().context("an illegal example is legal")?;
    let cells = live.view.cells_named(last.rsplit('@').next().unwrap_or(last), live.turn()).unwrap_or_default();
    Ok(json!({ "scene": live.scene(), "cells": cells, "sentences": [lang.capitalised(&mistake.text) + "."] }))
}

/// They are shown on the full board, whatever the size in hand.
pub(super) fn of(game: &'static GameInfo, notation: Notation, lang: Lang) -> anyhow::Result<Value> {
    let game = game.full_size();
    let mut rules = Vec::new();
    for rule in game.look().rules.rules {
        let legal = rule.legal.map(|case| legal(game, &case, lang)).transpose()?;
        let illegal = rule.illegal.map(|case| illegal(game, &case, notation, lang)).transpose()?;
        rules.push(json!({ "text": rule.text[lang as usize], "legal": legal, "illegal": illegal }));
    }
    Ok(json!({ "layout": View::of(game).layout(&game.driver().scene()), "rules": rules }))
}
