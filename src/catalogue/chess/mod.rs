//! Chess and its variants, one line each.

mod look;
mod variant_words;
mod words;

use super::erased::GameDriver;
use super::{Family, GameInfo};
use crate::boards::kit::look::Look;
use crate::chess::variants::*;
use crate::chess::{Position, Variant};
use crate::engine::Engine;
use crate::game::{CastlingStyle, Game};

const fn variant<V: Variant>(
    name: &'static str,
    name_tr: &'static str,
    aliases: &'static [&'static str],
    look: &'static Look,
) -> GameInfo {
    GameInfo {
        id: V::ID,
        rules_id: V::ID,
        name,
        name_tr,
        aliases,
        family: Family::Chess,
        castling_style: CastlingStyle::KingSteps,
        look,
        has_fide_rules: V::IS_STANDARD,
        solving: None,
        fairy: None,
        file: None,
        new_driver: |game| GameDriver::<Position<V>, Engine<V>>::boxed(game, Position::start()),
    }
}

pub(super) const ENTRIES: &[GameInfo] = &[
    variant::<Standard>("Chess", "Satranç", &["standard", "normal", "regular", "fromPosition"], &look::CHESS),
    GameInfo {
        id: "chess960",
        castling_style: CastlingStyle::KingTakesRook,
        ..variant::<Standard>("Chess960", "Satranç 960", &["fischerandom", "fischerrandom", "frc"], &look::CHESS960)
    },
    variant::<ThreeCheck>("Three-check", "Üç Şah", &[], &look::THREE_CHECK),
    variant::<KingOfTheHill>("King of the Hill", "Tepenin Şahı", &["koth"], &look::KING_OF_THE_HILL),
    variant::<RacingKings>("Racing Kings", "Şah Yarışı", &["racing", "race"], &look::RACING_KINGS),
    variant::<Horde>("Horde", "Sürü", &[], &look::HORDE),
    variant::<Atomic>("Atomic", "Atomik", &["atom"], &look::ATOMIC),
    variant::<Antichess>("Antichess", "Antisatranç", &["anti"], &look::ANTICHESS),
    variant::<Giveaway>("Giveaway", "Verme Satrancı", &[], &look::GIVEAWAY),
    variant::<Suicide>("Suicide", "Kaybeden Kazanır", &[], &look::SUICIDE),
    variant::<Crazyhouse>("Crazyhouse", "Çılgın Ev", &["house", "zh"], &look::CRAZYHOUSE),
];
