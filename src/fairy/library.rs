//! Variants by name: the built-in ones, and those of a user's file.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use once_cell::sync::{Lazy, OnceCell};

use super::definition::Definition;
use super::definition::ini::{self, Fault, Section};
use super::definition::pieces::KING;
use super::position::Fairy;
use super::rules::{MAX_KINDS, Rules};
use crate::game::Game;
use crate::support::text::quoted;

const MOST_VARIANTS: usize = 500;
const LONGEST_NAME: usize = 40;

/// A variant that can be played. It lives as long as the program, since positions point to its rules.
pub struct Variant {
    pub id: &'static str,
    pub(super) definition: Definition,
    rules: OnceCell<Rules>,
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}

impl Variant {
    /// One that is defined again, as when a file is read twice, takes no more memory.
    fn interned(id: &str, definition: Definition) -> &'static Variant {
        static ALL: Mutex<Vec<&'static Variant>> = Mutex::new(Vec::new());
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = all.iter().find(|known| known.id == id && known.definition == definition) {
            return known;
        }
        all.push_mut(Box::leak(Box::new(Variant { id: id.to_owned().leak(), definition, rules: OnceCell::new() })))
    }

    /// The tables are made when a variant is first played.
    pub(super) fn rules(&'static self) -> &'static Rules {
        self.rules.get_or_init(|| Rules::new(self.id, self.definition.clone()))
    }

    pub fn start(&'static self) -> Fairy {
        Fairy::start_of(self.rules()).expect("a variant with a bad start is refused")
    }

    /// Tells its rules from others.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(format!("{:?}", self.definition).as_bytes())
    }

    /// Whether its file has castling written as in Chess960.
    pub fn is_chess960(&self) -> bool {
        self.definition.castling.is_chess960
    }

    /// Whether the start's FEN has a right to castle.
    pub fn castles(&self) -> bool {
        let rights = self.definition.start_fen.split_whitespace().nth(2).unwrap_or("-");
        let has_castler = self.definition.sides.iter().any(|side| self.definition.has(side.castling_king));
        self.definition.castling.is_allowed && has_castler && rights.starts_with(char::is_alphabetic)
    }
}

/// Why a variant of a file cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: variant {} is refused: {reason}", quoted(.name))]
pub struct Refusal {
    pub line: usize,
    pub name: String,
    pub reason: String,
}

/// All of `variants.ini`, those that only serve as parents included.
pub fn built_in() -> &'static [&'static Variant] {
    static ALL: Lazy<Vec<&'static Variant>> = Lazy::new(|| {
        let mut variants = Vec::new();
        for section in ini::sections(include_str!("variants.ini")) {
            let definition = define(&section, &variants).expect("the built-in variants are well defined");
            variants.push(Variant::interned(section.name, definition));
        }
        variants
    });
    &ALL
}

/// The variants of a file's text, each accepted or refused. `is_taken` knows the names of other games.
pub fn read_variants(
    text: &str,
    is_taken: &dyn Fn(&str) -> bool,
) -> Result<Vec<Result<&'static Variant, Refusal>>, String> {
    let sections = ini::sections(text);
    match sections.len() {
        0 => return Err("it has no variant: each begins with a line such as [name:chess]".to_owned()),
        1..=MOST_VARIANTS => {}
        _ => return Err(format!("it has more than {MOST_VARIANTS} variants")),
    }
    let mut known = built_in().to_vec();
    let mut accept = |section: &Section<'_>| {
        check_name(section, &|name| is_taken(name) || known.iter().any(|variant| is_alike(variant.id, name)))?;
        let definition = define(section, &known)?;
        check_rules(section, &definition)?;
        let variant = Variant::interned(section.name, definition);
        check_start(section, variant)?;
        known.push(variant);
        Ok(variant)
    };
    let refusal =
        |section: &Section<'_>, Fault { line, reason }| Refusal { line, name: section.name.to_owned(), reason };
    Ok(sections.iter().map(|section| accept(section).map_err(|fault| refusal(section, fault))).collect())
}

/// The catalogue tells names apart by their letters and digits alone.
fn is_alike(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| name.replace(['-', '_'], ""));
    a.eq_ignore_ascii_case(&b)
}

fn define(section: &Section<'_>, known: &[&Variant]) -> Result<Definition, Fault> {
    section.fault.clone().map_or(Ok(()), Err)?;
    let mut definition = match section.parent {
        None => Definition::default(),
        Some(parent) => {
            let reason = format!("its parent {} is neither built in nor accepted earlier in the file", quoted(parent));
            let found = known.iter().find(|variant| variant.id == parent);
            found.ok_or(Fault { line: section.line, reason })?.definition.clone()
        }
    };
    definition.apply(&section.entries)?;
    Ok(definition)
}

fn check_name(section: &Section<'_>, is_taken: &dyn Fn(&str) -> bool) -> Result<(), Fault> {
    let name = section.name;
    let is_plain = name.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    let reason = match () {
        () if !is_plain || name.len() > LONGEST_NAME => {
            format!("a name is up to {LONGEST_NAME} letters, digits, - and _")
        }
        () if is_taken(name) => "there is a game of that name already".to_owned(),
        () => return Ok(()),
    };
    Err(Fault { line: section.line, reason })
}

/// At the key's line, or at the section's if it is inherited.
fn fault_at(section: &Section<'_>, key: &str, reason: &str) -> Fault {
    match section.entries.iter().rfind(|entry| entry.key.starts_with(key)) {
        Some(entry) => entry.fault(reason),
        None => Fault { line: section.line, reason: format!("key {}: {reason}", quoted(key)) },
    }
}

/// Refuses keys that are each supported, but that make no game together.
fn check_rules(section: &Section<'_>, d: &Definition) -> Result<(), Fault> {
    let has_king = d.has(KING);
    let castles_otherwise = d.sides.iter().any(|side| side.castling_king != KING && d.has(side.castling_king));
    let demotes = d.drops.takes_captures && !d.drops.keeps_promotions;
    let faults = [
        (d.pieces.len() > MAX_KINDS, "customPiece", "a variant has at most 16 kinds of piece"),
        (has_king && d.captures_blast, "blastOnCapture", "it needs a commoner in place of the king"),
        (
            has_king && d.castling.is_allowed && castles_otherwise,
            "castlingKingPiece",
            "where there is a king, it castles",
        ),
        (
            d.sides.iter().any(|side| side.promotions & 1 << KING != 0),
            "promotionPieceTypes",
            "a side has one king at most",
        ),
        (d.drops.takes_captures && !d.drops.are_allowed, "capturesToHand", "it needs pieceDrops"),
        (demotes && d.sides.iter().any(|side| side.demoted == KING), "promotionPawnTypes", "a king is no pawn"),
        (d.repetitions == 1, "nFoldRule", "it is 0, or else at least 2"),
    ];
    faults.iter().find(|fault| fault.0).map_or(Ok(()), |(_, key, reason)| Err(fault_at(section, key, reason)))
}

fn check_start(section: &Section<'_>, variant: &'static Variant) -> Result<(), Fault> {
    match Fairy::start_of(variant.rules()) {
        Ok(start) if start.count_moves() > 0 => Ok(()),
        Ok(_) => Err(fault_at(section, "startFen", "the game is over before it begins")),
        Err(error) => Err(fault_at(section, "startFen", &error.to_string())),
    }
}
