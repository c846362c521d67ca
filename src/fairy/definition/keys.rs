//! The keys that zeka supports, and what each sets. They take effect in the order of these tables, not of the file.

use super::ini::{Entry, Fault};
use super::pieces::{self, ANY, KING, NAMED, Slot};
use super::reading::{Reading, amount, counting, fate, fate_or_none, file, number, rank, switch, zone};
use super::{Definition, PieceDefinition, betza};
use crate::fairy::squares::{Squares, rank_set};
use crate::game::Side;

type Setter = fn(&mut Definition, &str) -> Reading<()>;
type SideSetter = fn(&mut Definition, Side, &str) -> Reading<()>;

macro_rules! keys {
    ($d:ident, $text:ident; $($key:literal => $effect:expr,)*) => {
        &[$(($key, |$d, $text| { $effect; Ok(()) })),*]
    };
    ($d:ident, $side:ident, $text:ident; $($key:literal => $effect:expr,)*) => {
        &[$(($key, |$d, $side, $text| { $effect; Ok(()) })),*]
    };
}

/// These change no rule: they serve other programs' boards and evaluations.
const IGNORED: [&str; 5] = ["variantTemplate", "pieceToCharTable", "pocketSize", "pieceValueMg", "pieceValueEg"];

const KEYS: &[(&str, Setter)] = keys! { d, text;
    "maxFile" => d.files = file(text)? + 1,
    "maxRank" => d.ranks = rank(text)? + 1,
    "startFen" => d.start_fen = text.to_owned(),
    "promotionRank" => for side in Side::BOTH {
        d.sides[side].promotion_zone = d.ranks_of(side, rank(text)?, d.ranks);
    },
    "doubleStepRank" => for side in Side::BOTH {
        d.sides[side].double_step_zone = d.ranks_of(side, 1, rank(text)? + 1);
    },
    "promotionLimit" => for (slot, most) in d.limits(text)? {
        d.promotion_limits.retain(|limit| limit.0 != slot);
        d.promotion_limits.extend((most > 0).then_some((slot, most)));
    },
    "mandatoryPawnPromotion" => d.must_promote = switch(text)?,
    "doubleStep" => d.has_double_step = switch(text)?,
    "immobilityIllegal" => d.forbids_stranding = switch(text)?,
    "chess960" => d.castling.is_chess960 = switch(text)?,
    "castling" => d.castling.is_allowed = switch(text)?,
    "castlingRank" => d.castling.rank = rank(text)?,
    "castlingKingFile" => d.castling.king_file = file(text)?,
    "castlingKingsideFile" => d.castling.landing_files[0] = file(text)?,
    "castlingQueensideFile" => d.castling.landing_files[1] = file(text)?,
    "castlingRookKingsideFile" => d.castling.rook_files[0] = file(text)?,
    "castlingRookQueensideFile" => d.castling.rook_files[1] = file(text)?,
    "pieceDrops" => d.drops.are_allowed = switch(text)?,
    "capturesToHand" => d.drops.takes_captures = switch(text)?,
    "dropLoop" => d.drops.keeps_promotions = switch(text)?,
    "firstRankPawnDrops" => d.drops.pawns_on_first_rank = switch(text)?,
    "promotionZonePawnDrops" => d.drops.pawns_in_promotion_zone = switch(text)?,
    "dropChecks" => d.drops.may_check = switch(text)?,
    "dropNoDoubled" => d.drops.undoubled = d.slot(text)?,
    "dropNoDoubledCount" => d.drops.most_on_file = amount(text)?,
    "checking" => d.may_check = switch(text)?,
    "mustCapture" => d.must_capture = switch(text)?,
    "blastOnCapture" => d.captures_blast = switch(text)?,
    "checkmateValue" => d.checkmate = fate(text)?,
    "stalemateValue" => d.stalemate = fate(text)?,
    "stalematePieceCount" => d.counts_in_stalemate = switch(text)?,
    "extinctionValue" => d.extinction.fate = fate_or_none(text)?,
    "extinctionPieceTypes" => d.extinction.pieces = d.slots_or_any(text)?,
    "extinctionPieceCount" => d.extinction.count = amount(text)?,
    "extinctionOpponentPieceCount" => d.extinction.opponents_count = amount(text)?,
    "extinctionClaim" => d.extinction.allows_reply = switch(text)?,
    "extinctionPseudoRoyal" => d.extinction.is_pseudo_royal = switch(text)?,
    "whiteFlag" => d.sides[Side::White].flag_zone = zone(text)?,
    "blackFlag" => d.sides[Side::Black].flag_zone = zone(text)?,
    "whiteDropRegion" => d.sides[Side::White].drop_zone = zone(text)?,
    "blackDropRegion" => d.sides[Side::Black].drop_zone = zone(text)?,
    "flagPieceCount" => d.flag_count = amount(text)?,
    "flagPieceBlockedWin" => d.full_flag_zone_wins = switch(text)?,
    "flagMove" => d.flag_allows_reply = switch(text)?,
    "checkCounting" => d.counts_checks = switch(text)?,
    "nMoveRule" => d.moves_without_progress = number(text, 0..=10_000)? as u32,
    "nFoldRule" => d.repetitions = number(text, 0..=100)? as u32,
    "countingRule" => d.counting = counting(text)?,
};

/// Each is for both sides, or with `White` or `Black` after it for one.
const SIDE_KEYS: &[(&str, SideSetter)] = keys! { d, side, text;
    "pawnTypes" => {
        d.set_promoting(side, text)?;
        d.sides[side].en_passant_takers = d.slots(text)?;
        d.sides[side].progressing = d.slots(text)?;
    },
    "promotionRegion" => d.sides[side].promotion_zone = zone(text)?,
    "promotionPawnTypes" => d.set_promoting(side, text)?,
    "promotionPieceTypes" => d.sides[side].promotions = d.slots(text)?,
    "doubleStepRegion" => d.sides[side].double_step_zone = zone(text)?,
    "enPassantRegion" => d.sides[side].en_passant_zone = zone(text)?,
    "enPassantTypes" => d.sides[side].en_passant_takers = d.slots(text)?,
    "castlingKingPiece" => d.sides[side].castling_king = d.slot(text)?.unwrap_or(ANY),
    "castlingRookPiece" => d.sides[side].castling_rooks = d.slots(text)?,
    "castlingRookPieces" => d.sides[side].castling_rooks = d.slots(text)?,
    "dropRegion" => d.sides[side].drop_zone = zone(text)?,
    "nMoveRuleTypes" => d.sides[side].progressing = d.slots(text)?,
    "flagPiece" => d.sides[side].flag_piece = d.slot(text)?.ok_or("it needs a piece, or * for any")?,
    "flagRegion" => d.sides[side].flag_zone = zone(text)?,
};

/// A section's entries, of which those that have taken effect are struck off.
struct Pending<'a>(Vec<&'a Entry<'a>>);

impl Pending<'_> {
    fn take(&mut self, key: &str, effect: &mut dyn FnMut(&str) -> Reading<()>) -> Result<(), Fault> {
        match self.0.extract_if(.., |entry| entry.key.eq_ignore_ascii_case(key)).last() {
            Some(entry) => effect(entry.value).map_err(|reason| entry.fault(&reason)),
            None => Ok(()),
        }
    }
}

impl Definition {
    /// Changes what the entries name. One that zeka does not support is a fault.
    pub fn apply(&mut self, entries: &[Entry<'_>]) -> Result<(), Fault> {
        let mut pending = Pending(
            entries.iter().filter(|entry| !IGNORED.iter().any(|key| key.eq_ignore_ascii_case(entry.key))).collect(),
        );
        // A key that is not supported is likely the cause of any other fault.
        let mut known = Pending(pending.0.clone());
        Definition::for_each_key(&mut |key, _| known.take(key, &mut |_| Ok(())))?;
        if let Some(entry) = known.0.first() {
            return Err(entry.fault("zeka does not support it"));
        }
        Definition::for_each_key(&mut |key, set| pending.take(key, &mut |text| set(self, text)))?;
        if !self.has_double_step {
            self.sides.iter_mut().for_each(|side| side.double_step_zone = 0);
        }
        Ok(())
    }

    fn for_each_key(visit: &mut KeyVisitor<'_>) -> Result<(), Fault> {
        for slot in 0..=KING {
            let key = pieces::key_of(slot);
            visit(&key, &|d, text| d.set_piece(slot, text))?;
            let capitalised = key[..1].to_uppercase() + &key[1..];
            for side in Side::BOTH {
                visit(&format!("mobilityRegion{side}{capitalised}"), &|d, text| d.confine(side, slot, text))?;
            }
        }
        for (key, set) in KEYS {
            visit(key, set)?;
        }
        for (key, set) in SIDE_KEYS {
            visit(key, &|d, text| Side::BOTH.into_iter().try_for_each(|side| set(d, side, text)))?;
            for side in Side::BOTH {
                visit(&format!("{key}{side}"), &|d, text| set(d, side, text))?;
            }
        }
        Ok(())
    }

    /// `-` takes the piece away. A letter adds it, in place of any that has that letter; `:` and Betza may follow.
    fn set_piece(&mut self, slot: Slot, text: &str) -> Reading<()> {
        let (letter, betza) =
            text.split_once(':').map_or((text, None), |(letter, rest)| (letter.trim(), Some(rest.trim())));
        if letter == "-" {
            self.remove(slot);
            return Ok(());
        }
        let letter =
            letter.parse().ok().filter(char::is_ascii_alphabetic).ok_or("it needs a letter from a to z, or -")?;
        let betza = match (NAMED.get(slot), betza) {
            (Some(named), None) => named.betza,
            (Some(_), Some(_)) => return Err("only king and customPiece1 to customPiece25 take Betza notation".into()),
            (None, Some(betza)) => betza,
            (None, None) if slot == KING => "K",
            (None, None) => return Err("it needs a letter, a colon and Betza notation, such as a:BN".into()),
        };
        let piece = PieceDefinition {
            slot,
            letter: letter.to_ascii_lowercase(),
            betza: betza.to_owned(),
            strides: betza::parse(betza)?,
        };
        if let Some(other) = self.pieces.iter().find(|other| other.letter == piece.letter) {
            self.remove(other.slot);
        }
        if pieces::is_custom(slot) && betza.contains('e') {
            self.sides.iter_mut().for_each(|side| side.en_passant_takers |= 1 << slot);
        }
        self.pieces.retain(|other| other.slot != slot);
        self.pieces.insert(self.pieces.partition_point(|other| other.slot < slot), piece);
        Ok(())
    }

    fn remove(&mut self, slot: Slot) {
        self.pieces.retain(|piece| piece.slot != slot);
        self.sides.iter_mut().for_each(|side| side.promotions &= !(1 << slot));
    }

    /// No square at all lifts the restriction.
    fn confine(&mut self, side: Side, slot: Slot, text: &str) -> Reading<()> {
        let (confined, zone) = (&mut self.sides[side].confined, zone(text)?);
        confined.retain(|other| other.0 != slot);
        confined.extend((zone != 0).then_some((slot, zone)));
        Ok(())
    }

    fn set_promoting(&mut self, side: Side, text: &str) -> Reading<()> {
        self.sides[side].promoting = self.slots(text)?;
        self.sides[side].demoted = self.last_slot(text)?.unwrap_or(ANY);
        Ok(())
    }

    /// From the side's own edge.
    fn ranks_of(&self, side: Side, first: u8, end: u8) -> Squares {
        (first..end.min(self.ranks)).fold(0, |zone, rank| zone | rank_set(side.pick(rank, self.ranks - 1 - rank)))
    }
}

/// Is given each key's name, and what sets it.
type KeyVisitor<'a> = dyn FnMut(&str, &dyn Fn(&mut Definition, &str) -> Reading<()>) -> Result<(), Fault> + 'a;
