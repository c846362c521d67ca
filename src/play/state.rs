//! The `ZekaPlay` tag: what is needed, beside its moves, to go on with a saved game.

use std::fmt;

use super::OpponentLevel;
use crate::game::Side;

const VERSION: &str = "1";

/// In its tag it is the version, and then `name=value` words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayState {
    /// The side of the user, or of the first friend.
    pub near: Side,
    pub level: Option<OpponentLevel>,
    /// Each clock's milliseconds.
    pub left: Option<[u32; 2]>,
    /// Under the school rules, each side's penalty points.
    pub penalties: Option<[u32; 2]>,
    /// The near player's half points in each earlier set of the match.
    pub sets: Vec<u8>,
}

fn numbers(text: &str) -> Option<Vec<u32>> {
    text.split(',').map(|number| number.parse().ok()).collect()
}

impl PlayState {
    pub const TAG: &str = "ZekaPlay";

    /// A game between friends with no clock.
    pub fn of_set(near: Side, sets: Vec<u8>) -> PlayState {
        PlayState { near, level: None, left: None, penalties: None, sets }
    }

    pub fn parse(text: &str) -> Option<PlayState> {
        let mut words = text.split(' ');
        words.next().filter(|&version| version == VERSION)?;
        let mut state = PlayState::of_set(Side::White, Vec::new());
        for word in words {
            let (name, value) = word.split_once('=')?;
            match name {
                "near" => state.near = Side::from_letter(value)?,
                "level" => state.level = Some(OpponentLevel::try_from(value.parse::<u8>().ok()?).ok()?),
                "left" => state.left = Some(numbers(value)?.try_into().ok()?),
                "penalties" => state.penalties = Some(numbers(value)?.try_into().ok()?),
                "sets" => {
                    let half_points = |halves: u32| (halves <= 2).then_some(halves as u8);
                    state.sets = numbers(value)?.into_iter().map(half_points).collect::<Option<_>>()?;
                }
                _ => return None,
            }
        }
        Some(state)
    }

    /// The near player's half points for a set that `winner` has won.
    pub fn half_points(near: Side, winner: Option<Side>) -> u8 {
        winner.map_or(1, |winner| 2 * u8::from(winner == near))
    }
}

impl fmt::Display for PlayState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VERSION} near={}", self.near.letter())?;
        if let Some(level) = self.level {
            write!(f, " level={}", level.number())?;
        }
        for (name, pair) in [("left", self.left), ("penalties", self.penalties)] {
            if let Some([white, black]) = pair {
                write!(f, " {name}={white},{black}")?;
            }
        }
        if !self.sets.is_empty() {
            write!(f, " sets={}", self.sets.iter().map(u8::to_string).collect::<Vec<_>>().join(","))?;
        }
        Ok(())
    }
}
