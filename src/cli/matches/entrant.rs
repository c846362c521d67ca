//! The keys of `-engine` and `-each`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Error, ensure};

use super::words::Field;
use crate::testing::client::{ClientDialect, Launch, Setup, split_words};
use crate::testing::matches::config::Entrant;
use crate::testing::matches::time_control::{MoveLimits, TimeControl, parse_seconds};

const KEYS: &str = "cmd, name, dir, arg, args, proto, initstr, restart, ponder, tc, st, nodes, depth, timemargin, \
                    timeout and option.NAME";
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
    for &field in fields {
        match field.key {
            // Every result is the referee's own, so there is no claim to trust.
            "cmd" | "dir" | "name" | "trust" => {}
            "arg" => setup.launch.arguments.push(field.text()?.to_owned()),
            "args" => setup.launch.arguments.extend(split_words(field.value.unwrap_or_default()).map_err(Error::msg)?),
            "proto" => setup.dialect = Some(field.choice(&[("uci", ClientDialect::Uci), ("ugi", ClientDialect::Ugi)])?),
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
    if ponders && setup.option("Ponder").is_none() {
        setup.options.push(("Ponder".to_owned(), Some("true".to_owned())));
    }
    Ok(Entrant { name: last("name")?.map(str::to_owned), setup, pace, ponders, restarts })
}
