//! The keys of `-engine` and `-each`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, ensure};

use super::words::Field;
use crate::testing::client::{ClientDialect, Launch, Setup, split_words};
use crate::testing::matches::config::{Entrant, Manners};
use crate::testing::matches::time_control::{MoveLimits, TimeControl, parse_seconds};

const KEYS: &str = "cmd, conf, name, dir, arg, args, proto, initstr, stderr, restart, ponder, book, bookdepth, whitepov, \
                    trust, debug, tc, st, nodes, depth, timemargin, timeout, tscale and option.NAME";
const PROTOCOLS: [(&str, ClientDialect); 4] = [
    ("uci", ClientDialect::Uci),
    ("ugi", ClientDialect::Ugi),
    ("xboard", ClientDialect::Xboard),
    ("hub", ClientDialect::Hub),
];
/// The default clock is so short that a busy machine would otherwise decide games.
const DEFAULT_MARGIN: Duration = Duration::from_millis(250);

fn seconds(field: Field<'_>) -> anyhow::Result<Duration> {
    field.read("a number of seconds above 0", |text| parse_seconds(text).filter(|time| time.as_millis() > 0))
}

/// Takes in a key that limits the search. False if it is none.
fn set_limit(pace: &mut MoveLimits, field: Field<'_>) -> anyhow::Result<bool> {
    match field.key {
        "tc" if matches!(field.value, Some("inf" | "infinite")) => pace.control = None,
        "tc" => {
            pace.control = Some(field.text()?.parse().map_err(Error::msg).context("tc")?);
            pace.move_time = None;
        }
        "st" => {
            pace.control = None;
            pace.move_time = Some(seconds(field)?);
        }
        "nodes" => pace.nodes = Some(field.count(1)?),
        "depth" | "plies" => pace.depth = Some(field.count(1)?),
        "timemargin" => pace.margin = Some(Duration::from_millis(field.count::<u32>(0)?.into())),
        "timeout" => pace.timeout = Some(seconds(field)?),
        _ => return Ok(false),
    }
    Ok(true)
}

/// Takes in `option.NAME=VALUE`, and refuses any other key.
fn set_option(setup: &mut Setup, field: Field<'_>) -> anyhow::Result<()> {
    let name = field.key.strip_prefix("option.").filter(|name| !name.is_empty());
    let name = name.ok_or_else(|| field.unsupported(KEYS))?;
    let has_break = [name, field.value.unwrap_or_default()].iter().any(|text| text.contains(['\n', '\r']));
    ensure!(!has_break, "an option cannot hold a line break");
    setup.options.retain(|(set, _)| !set.eq_ignore_ascii_case(name));
    setup.options.push((name.to_owned(), field.value.map(str::to_owned)));
    Ok(())
}

/// An engine from its keys. Of two that disagree, the later wins.
pub fn entrant(fields: &[Field<'_>]) -> anyhow::Result<Entrant> {
    let last = |key: &str| fields.iter().rfind(|field| field.key == key).map(|field| field.text()).transpose();
    let folder = last("dir")?.map(PathBuf::from);
    if let Some(folder) = &folder {
        ensure!(folder.is_dir(), "dir={} is not a folder", folder.display());
    }
    let launch = last("cmd")?.map(|command| Launch::new(command, folder)).transpose().map_err(Error::msg)?;
    let has_command = launch.is_some();
    let mut setup = Setup::new(launch.unwrap_or_default());
    let mut pace = MoveLimits::default();
    let mut ponders = false;
    let mut restarts = false;
    let mut manners = Manners::default();
    let mut scale = 1.0;
    for &field in fields {
        match field.key {
            "cmd" | "conf" | "dir" | "name" | "stderr" => {}
            "trust" => manners.is_trusted = field.is_on()?,
            "whitepov" => manners.scores_for_white = field.is_on()?,
            "book" => manners.book = Some(field.text()?.into()),
            "bookdepth" => manners.book_moves = Some(field.count(1)?),
            "debug" => setup.preamble += "debug on\n",
            "tscale" => {
                scale = field.read("a number from 0.1 to 100", |text| {
                    text.parse().ok().filter(|scale| (0.1..=100.0).contains(scale))
                })?
            }
            "arg" => setup.launch.arguments.push(field.text()?.to_owned()),
            "args" => setup.launch.arguments.extend(split_words(field.value.unwrap_or_default()).map_err(Error::msg)?),
            "proto" => setup.dialect = Some(field.choice(&PROTOCOLS)?),
            "initstr" => setup.preamble += &(field.text()?.replace("\\n", "\n") + "\n"),
            "restart" => restarts = field.choice(&[("on", true), ("off", false), ("auto", false)])?,
            "ponder" => ponders = field.is_on()?,
            _ if set_limit(&mut pace, field)? => {}
            _ => set_option(&mut setup, field)?,
        }
    }
    ensure!(has_command, "cmd= is missing");
    if !pace.is_timed() && pace.nodes.is_none() && pace.depth.is_none() {
        ensure!(last("tc")?.is_none(), "tc=inf needs nodes= or depth= to end each search");
        pace.control = Some(TimeControl::DEFAULT);
        pace.margin.get_or_insert(DEFAULT_MARGIN);
    }
    if scale != 1.0 {
        pace.patience = Some(pace.answer_timeout().mul_f64(scale));
    }
    if ponders && setup.option("Ponder").is_none() {
        setup.options.push(("Ponder".to_owned(), Some("true".to_owned())));
    }
    let errors_file = last("stderr")?.map(PathBuf::from);
    Ok(Entrant { name: last("name")?.map(str::to_owned), setup, pace, ponders, restarts, manners, errors_file })
}

/// fastchess calls an engine after its file, and numbers those of one name.
pub fn name_as_fastchess(entrants: &mut [Entrant]) {
    let mut names: Vec<String> = Vec::new();
    for Entrant { name, setup, .. } in entrants {
        let stem = || Path::new(&setup.launch.program).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let own = name.take().unwrap_or_else(stem);
        let earlier = names.iter().filter(|&name| *name == own).count();
        *name = Some(if earlier == 0 { own.clone() } else { format!("{own}_{}", earlier + 1) });
        names.push(own);
    }
}
