//! `zeka serve`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::{Verdict, progress};
use crate::play::Solvers;
use crate::play::web::server::Server;

/// A browser keeps games by address, so the usual port is a fixed one.
const USUAL_PORT: u16 = 8064;

/// Open a board for every game in the browser
#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 picks a free one [default: 8064, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// A folder of tables from 'zeka solve --tables', for marking moves as won, drawn or lost [default: the cache folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Only print the address. A browser is never opened when the output is not a terminal
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    if let Some(folder) = &args.tables {
        anyhow::ensure!(folder.is_dir(), "--tables: there is no folder {}", folder.display());
    }
    let server = match args.port {
        Some(port) => Server::bind(port)
            .with_context(|| format!("cannot listen on 127.0.0.1:{port} (--port 0 picks a free port)"))?,
        None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0)).context("cannot listen on 127.0.0.1")?,
    };
    let url = server.url()?;
    writeln!(io::stdout(), "The board is at {url}")?;
    if io::stdout().is_terminal() {
        progress::note(format_args!("Ctrl+C stops it."));
        if !args.no_open {
            // Where there is no browser, the address is enough.
            let _ = open::that_detached(&url);
        }
    }
    server.run(Solvers::new(args.tables).with_cache(dirs::cache_dir().map(|cache| cache.join("zeka").join("tables"))))
}
