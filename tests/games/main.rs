//! The board games: their rules, their names, and the search that plays them.

mod examples;
mod hub;
mod learned;
mod names;
mod nboard;
mod properties;
mod search;
mod suites;

use zeka::catalogue::{self, Family, GameInfo};

fn board_games() -> impl Iterator<Item = &'static GameInfo> {
    catalogue::all().filter(|entry| entry.family == Family::Board)
}
