//! Telling a command line of cutechess-cli from one of fastchess.

use super::words::{Field, Flag};
use crate::catalogue::{self, Family};
use crate::testing::matches::convention::Convention;

const CUTECHESS_FLAGS: [&str; 4] = ["bookmode", "debug", "outcomeinterval", "resultformat"];
const CUTECHESS_KEYS: [&str; 11] =
    ["arg", "book", "bookdepth", "conf", "debug", "initstr", "ponder", "stderr", "trust", "tscale", "whitepov"];
const FASTCHESS_FLAGS: [&str; 18] = [
    "autosaveinterval",
    "check-mate-pvs",
    "config",
    "crc32",
    "force-concurrency",
    "log",
    "output",
    "ping-ms",
    "quick",
    "scoreinterval",
    "show-latency",
    "startup-ms",
    "strict",
    "tbadjudicate",
    "testEnv",
    "ucinewgame-ms",
    "use-affinity",
    "compliance",
];

fn is_engine(flag: &Flag<'_>) -> bool {
    matches!(flag.name, "engine" | "each")
}

fn is_only_fastchess(flag: &Flag<'_>) -> bool {
    let has_key = |keys: &[&str]| flag.fields().any(|field| keys.contains(&field.key));
    match flag.name {
        _ if is_engine(flag) => has_key(&["args", "plies"]),
        "pgnout" | "epdout" => flag.values.is_empty() || has_key(&["file"]),
        "sprt" => has_key(&["model"]),
        "report" => has_key(&["penta"]),
        "tournament" => flag.values == ["roundrobin"],
        name => FASTCHESS_FLAGS.contains(&name),
    }
}

fn is_only_cutechess(flag: &Flag<'_>) -> bool {
    let is_own_key = |field: Field<'_>| match (field.key, field.value) {
        ("proto", Some("xboard")) | ("restart", Some("auto")) | ("policy", Some("default" | "encounter")) => true,
        (key, _) => CUTECHESS_KEYS.contains(&key),
    };
    let value = flag.values.first().map_or("", String::as_str);
    match flag.name {
        "engine" | "each" | "openings" => flag.fields().any(is_own_key),
        "pgnout" | "epdout" => true,
        "tournament" => ["round-robin", "pyramid", "knockout"].contains(&value),
        "variant" => catalogue::find(value).is_ok_and(|game| game.family == Family::Chess && !game.has_fide_rules()),
        name => CUTECHESS_FLAGS.contains(&name),
    }
}

/// Whose line it is, and whether the other program would take it too. A line that both take is fastchess's.
pub fn convention(flags: &[Flag<'_>]) -> (Convention, bool) {
    let names_protocol = |flag: &Flag<'_>| flag.fields().any(|field| matches!(field.key, "proto" | "conf"));
    let named = |name: &'static str| flags.iter().filter(move |flag| flag.name == name);
    let has_protocols = named("each").any(names_protocol) || named("engine").all(names_protocol);
    if !has_protocols || flags.iter().any(is_only_fastchess) {
        return (Convention::Fastchess, false);
    }
    // fastchess takes a large -games for -rounds, and refuses the line if both are large.
    let is_large = |name| named(name).any(|flag| flag.single().and_then(|field| field.count::<u64>(3)).is_ok());
    let is_too_long = is_large("rounds") && (is_large("games") || is_large("repeat"));
    if is_too_long || flags.iter().any(is_only_cutechess) {
        (Convention::Cutechess, false)
    } else {
        (Convention::Fastchess, true)
    }
}

/// The program that zeka stands in for when it is called by this name.
pub fn by_program_name(name: &str) -> Option<Convention> {
    let name = name.to_lowercase().replace('-', "");
    let known = [("fastchess", Convention::Fastchess), ("cutechess", Convention::Cutechess)];
    known.into_iter().find(|(start, _)| name.starts_with(start)).map(|(_, convention)| convention)
}
