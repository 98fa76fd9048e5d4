//! `bestmove serve`: the page, and the JSON API behind it. `docs/page.md` describes both.
//!
//! One thread handles all connections. Whatever may take long runs on a thread of its own.

mod api;
mod assets;
mod browser;
mod guard;
mod json;
mod limits;
mod listener;
mod records;
mod routes;
mod searches;
mod tickets;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use bestmove_solver_core::query::Control;
pub use browser::open_browser;
use clap::Args;
pub use listener::Listener;
use records::Games;
use searches::Searches;
use tickets::Tickets;

use crate::args::options::EncodingArg;
use crate::args::values;
use crate::plugin::Registry;
use crate::system::interrupt::Interrupt;
use crate::system::output;
use crate::system::status::Status;

const HELP: &str = "\
The page plays and explores every game. Only this machine can reach it. It is served until its Quit
button or Ctrl-C.

Examples:
  bestmove serve
  bestmove serve --port 8000 --memory 4G";

/// The port, and what the searches may use.
#[derive(Debug, Default, Args)]
#[command(after_help = HELP)]
pub struct ServeArgs {
    /// Rules files or folders of databases, whose games are added to the page
    #[arg(value_name = "FILE.toml")]
    files: Vec<PathBuf>,
    /// The port, or 0 for any free one [default: 8642, or any free one if that is taken]
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u16::MAX))]
    port: Option<u16>,
    /// Threads for each long search [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,
    /// Budget for the tables of all long searches together [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
    /// The folder of a game's database [default: in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    db: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArg,
}

/// What all requests share.
struct Site {
    games: Games,
    searches: Searches,
    tickets: Tickets,
    /// The page's Quit button cancels this.
    quit: Control,
}

pub(crate) fn run(registry: &Registry, args: &ServeArgs) -> anyhow::Result<Status> {
    let games = Games::new(registry, args)?;
    let interrupt = Interrupt::catch();
    let listener = Listener::bind(args.port)?;
    output::print(announcement(&listener.url()))?;
    serve_games(games, listener, args, interrupt.control())?;
    Ok(interrupt.status())
}

/// What to tell the user once the page at `url` can be opened.
pub fn announcement(url: &str) -> String {
    format!("The page is at {url} until you press its Quit button or Ctrl-C.")
}

/// Serves the page until its Quit button is pressed or `interrupt` is cancelled. When it returns,
/// no request is at work any more.
pub fn serve(
    registry: &Registry,
    listener: Listener,
    args: &ServeArgs,
    interrupt: &Control,
) -> anyhow::Result<()> {
    serve_games(Games::new(registry, args)?, listener, args, interrupt)
}

fn serve_games(
    games: Games,
    listener: Listener,
    args: &ServeArgs,
    interrupt: &Control,
) -> anyhow::Result<()> {
    let quit = Control::new();
    let searches = Searches::new(args.threads, args.memory.unwrap_or(limits::LONG_MEMORY));
    let site = Arc::new(Site { games, searches, tickets: Tickets::default(), quit: quit.clone() });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let is_stopped = || quit.is_cancelled() || interrupt.is_cancelled();
    let runtime = runtime.context("cannot start the server")?;
    let served = runtime.block_on(listener.serve(site, is_stopped));
    // Dropping the runtime waits for any training, which this cuts short.
    quit.cancel();
    served
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plugin::Endpoint;

    #[test]
    fn an_endpoint_may_take_the_place_of_a_usual_request() {
        let registry = Registry::default().with_endpoints([Endpoint::get("/api/games", || 7)]);
        let (listener, stop) = (Listener::bind(Some(0)).unwrap(), Control::new());
        let request = minreq::get(listener.url() + "api/games");
        let answer = std::thread::scope(|scope| {
            scope.spawn(|| serve(&registry, listener, &ServeArgs::default(), &stop).unwrap());
            let answer = request.send();
            stop.cancel();
            answer
        });
        assert_eq!(answer.unwrap().as_str().unwrap().trim(), "7");
    }
}
