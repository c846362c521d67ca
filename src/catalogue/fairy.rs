//! The variants whose rules are data: the built-in ones by their names, and those of users' files.

use std::io::Read;
use std::path::Path;
use std::ptr;
use std::sync::{PoisonError, RwLock};

use encoding_rs_io::DecodeReaderBytes;

use super::erased::GameDriver;
use super::lookup::folded;
use super::{CAPARANDOM, Family, GameInfo, fixed};
use crate::boards::search::AlphaBeta;
use crate::fairy::{self, Fairy, Variant};
use crate::game::CastlingStyle;
use crate::game::messages::Words;
use crate::support::files::read_whole;
use crate::support::text::quoted;

const LARGEST_FILE: u64 = 1 << 20;
const USERS_SUMMARY: Words = ["A variant from your own file.", "Kendi dosyandaki bir satranç çeşidi."];

/// The id, the names, and the summary.
#[rustfmt::skip]
const BUILT_IN: [(&str, Words, Words); 25] = [
    ("capablanca", ["Capablanca chess", "Capablanca Satrancı"],
        ["Ten files, an archbishop and a chancellor.", "On dikey, bir başpiskopos ve bir şansölye."]),
    ("gothic", ["Gothic chess", "Gotik Satranç"],
        ["Capablanca chess with every pawn guarded at the start.", "Her piyonun korunarak başladığı Capablanca satrancı."]),
    ("embassy", ["Embassy chess", "Elçilik Satrancı"],
        ["Capablanca chess with the new pieces beside the king.", "Yeni taşların şahın yanında durduğu Capablanca satrancı."]),
    ("janus", ["Janus chess", "Janus Satrancı"],
        ["Ten files and two archbishops.", "On dikey ve iki başpiskopos."]),
    ("chancellor", ["Chancellor chess", "Şansölye Satrancı"],
        ["Nine by nine squares and a chancellor.", "Dokuza dokuz tahta ve bir şansölye."]),
    ("modern", ["Modern chess", "Modern Satranç"],
        ["Nine by nine squares and an archbishop.", "Dokuza dokuz tahta ve bir başpiskopos."]),
    ("courier", ["Courier chess", "Ulak Satrancı"],
        ["A medieval game on twelve files.", "On iki dikeyde oynanan bir orta çağ oyunu."]),
    ("capahouse", ["Capahouse", "Capablanca Çılgın Ev"],
        ["Capablanca chess with the drops of crazyhouse.", "Alınan taşların geri döndüğü Capablanca satrancı."]),
    ("chessgi", ["Chessgi", "Chessgi"],
        ["Loop chess in which a pawn may be dropped on the first rank.", "Piyonun ilk yataya da konabildiği döngü satrancı."]),
    ("loop", ["Loop chess", "Döngü Satrancı"],
        ["Crazyhouse in which promoted pieces stay promoted.", "Terfi eden taşların öyle kaldığı çılgın ev."]),
    ("makruk", ["Makruk", "Tayland Satrancı"],
        ["Thai chess, with slow pieces and early promotion.", "Yavaş taşlar ve erken terfiyle Tayland satrancı."]),
    ("asean", ["ASEAN chess", "ASEAN Satrancı"],
        ["Makruk with promotion on the last rank.", "Terfinin son yatayda olduğu makruk."]),
    ("shatranj", ["Shatranj", "Şatranc"],
        ["Chess as it was a thousand years ago.", "Bin yıl önceki satranç."]),
    ("losalamos", ["Los Alamos chess", "Los Alamos Satrancı"],
        ["Six by six squares, without bishops.", "Altıya altı tahtada, filsiz satranç."]),
    ("gardner", ["Gardner minichess", "Gardner Mini Satrancı"],
        ["All the pieces on five by five squares.", "Beşe beş tahtada bütün taşlar."]),
    ("extinction", ["Extinction chess", "Soy Tüketme Satrancı"],
        ["Take every piece of one kind.", "Bir türün bütün taşlarını al."]),
    ("kinglet", ["Kinglet", "Küçük Şah"],
        ["Take all the pawns.", "Bütün piyonları al."]),
    ("threekings", ["Three kings", "Üç Kral"],
        ["Each side has three kings, and losing one loses.", "Üç şahından birini kaybeden yenilir."]),
    ("losers", ["Losers", "Kaybedenler"],
        ["Lose all but your king, or be mated, to win.", "Yalnız şahı kalan ya da mat olan kazanır."]),
    ("5check", ["Five-check", "Beş Şah"],
        ["Give check five times and you win.", "Beş kez şah çeken kazanır."]),
    ("nocastle", ["No-castling chess", "Roksuz Satranç"],
        ["Chess without castling.", "Rok yapılmayan satranç."]),
    ("knightmate", ["Knightmate", "At Matı"],
        ["The king leaps as a knight, and the knights step as kings.", "Şah at gibi sıçrar, atlar şah gibi yürür."]),
    ("amazon", ["Amazon chess", "Amazon Satrancı"],
        ["The queen can also leap as a knight.", "Vezir at gibi de sıçrayabilir."]),
    ("almost", ["Almost chess", "Neredeyse Satranç"],
        ["A chancellor takes the queen's place.", "Vezirin yerini bir şansölye alır."]),
    ("berolina", ["Berolina chess", "Berolina Satrancı"],
        ["Pawns step diagonally, and capture straight ahead.", "Piyonlar çapraz gider, düz alır."]),
];

/// A folded name, and its games or why it is refused.
type UsersVariant = (String, Result<Vec<&'static GameInfo>, String>);

static USERS: RwLock<Vec<UsersVariant>> = RwLock::new(Vec::new());

/// The variant, and then its Chess960 form if it has one.
fn entries(
    variant: &'static Variant,
    [name, name_tr]: Words,
    summary: Words,
    file: Option<&'static str>,
) -> Vec<GameInfo> {
    let game = GameInfo {
        id: variant.id,
        rules_id: variant.id,
        name,
        name_tr,
        aliases: &[],
        family: Family::Chess,
        castling_style: if variant.is_chess960() { CastlingStyle::KingTakesRook } else { CastlingStyle::KingSteps },
        solving: None,
        fairy: Some(variant),
        file,
        look: Box::leak(Box::new(variant.look(summary))),
        has_fide_rules: false,
        new_driver: |game| {
            GameDriver::<Fairy, AlphaBeta<Fairy>>::boxed(game, game.fairy.expect("it is set above").start())
        },
    };
    [game].into_iter().chain(variant.castles().then(|| game.chess960_form())).collect()
}

pub(super) fn built_in() -> impl Iterator<Item = GameInfo> {
    BUILT_IN.into_iter().flat_map(|(id, names, summary)| {
        let variant = fairy::built_in().iter().find(|variant| variant.id == id);
        entries(variant.expect("variants.ini defines it"), names, summary, None)
    })
}

pub(super) fn of_users() -> Vec<&'static GameInfo> {
    let users = USERS.read().unwrap_or_else(PoisonError::into_inner);
    users.iter().flat_map(|(_, games)| games.iter().flatten().copied()).collect()
}

/// Why a user's variant of this folded name was refused, if one was.
pub(super) fn refusal(name: &str) -> Option<String> {
    let users = USERS.read().unwrap_or_else(PoisonError::into_inner);
    let is_meant = |known: &str| known == name || Some(known) == name.strip_suffix("960");
    users.iter().find(|(known, _)| is_meant(known))?.1.clone().err()
}

/// Adds the variants of a `variants.ini` to the catalogue, in place of any of their names from an earlier file.
/// Returns a sentence for each that is refused.
pub fn add_variants(path: &Path) -> Result<Vec<String>, String> {
    let shown = quoted(&path.to_string_lossy());
    let failure = |reason: &dyn std::fmt::Display| format!("cannot read the variants in {shown}: {reason}");
    let bytes = read_whole(path, LARGEST_FILE + 1).map_err(|error| failure(&error))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(failure(&"it is larger than the limit of 1 MiB"));
    }
    let mut decoded = Vec::new();
    DecodeReaderBytes::new(&bytes[..]).read_to_end(&mut decoded).map_err(|error| failure(&error))?;
    // Engines that are told of it may run in another folder.
    let file: &str = std::path::absolute(path).map_err(|error| failure(&error))?.to_string_lossy().into_owned().leak();
    let is_taken =
        |name: &str| fixed().iter().map(|game| game.id).chain([CAPARANDOM]).any(|id| folded(id) == folded(name));
    let variants =
        fairy::read_variants(&String::from_utf8_lossy(&decoded), &is_taken).map_err(|reason| failure(&reason))?;

    let mut added = Vec::new();
    let earlier = of_users();
    for variant in variants {
        added.push(match variant {
            Ok(variant) => {
                // A file that is read again unchanged leaves the games as they are.
                let is_same =
                    |game: &&GameInfo| game.file == Some(file) && game.fairy.is_some_and(|old| ptr::eq(old, variant));
                let mut games: Vec<&GameInfo> = earlier.iter().copied().filter(is_same).collect();
                if games.is_empty() {
                    games.extend(&*entries(variant, [variant.id; 2], USERS_SUMMARY, Some(file)).leak());
                }
                (folded(variant.id), Ok(games))
            }
            Err(refusal) => (folded(&refusal.name), Err(format!("{}, {refusal}", path.display()))),
        });
    }
    let refusals = added.iter().filter_map(|(_, games)| games.clone().err()).collect();
    let mut users = USERS.write().unwrap_or_else(PoisonError::into_inner);
    users.retain(|(name, _)| added.iter().all(|(new, _)| new != name));
    users.extend(added);
    Ok(refusals)
}
