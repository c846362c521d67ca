//! Chess and its variants, one line each.

use super::{Entry, Family};
use crate::chess::variants::*;
use crate::chess::{Position, Variant};
use crate::engine::Engine;
use crate::game::CastlingStyle;

const fn variant<V: Variant>(name: &'static str, name_tr: &'static str, aliases: &'static [&'static str]) -> Entry {
    Entry { aliases, family: Family::Chess, ..Entry::new::<Position<V>, Engine<V>>(V::ID, name, name_tr) }
}

pub(super) static ENTRIES: &[Entry] = &[
    variant::<Standard>("Chess", "Satranç", &["standard", "normal", "fromPosition"]),
    Entry {
        id: "chess960",
        castling_style: CastlingStyle::KingTakesRook,
        ..variant::<Standard>("Chess960", "Satranç 960", &["fischerandom", "fischerrandom", "frc"])
    },
    variant::<ThreeCheck>("Three-check", "Üç Şah", &[]),
    variant::<KingOfTheHill>("King of the Hill", "Tepenin Şahı", &["koth"]),
    variant::<RacingKings>("Racing Kings", "Şah Yarışı", &["racing", "race"]),
    variant::<Horde>("Horde", "Sürü", &[]),
    variant::<Atomic>("Atomic", "Atomik", &["atom"]),
    variant::<Antichess>("Antichess", "Antisatranç", &["anti"]),
    variant::<Giveaway>("Giveaway", "Verme Satrancı", &[]),
    variant::<Suicide>("Suicide", "Kaybeden Kazanır", &[]),
    variant::<Crazyhouse>("Crazyhouse", "Çılgın Ev", &["house", "zh"]),
];
