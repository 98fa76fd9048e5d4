use std::ffi::OsString;
use std::path::Path;

use bestmove_analysis::saving::Output;
use bestmove_games::tictactoe::Symmetry;
use bestmove_records::text::Encoding;
use bestmove_solver_core::disk::has_extension;
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{ArgAction, Args};

use crate::args::options::EncodingArg;
use crate::args::values;

const DEFAULT_STORE: &str = "configs.txt";

const HELP: &str = "\
A random X starts each game. The smart O knows only how its earlier games ended.

Examples:
  bestmove tictactoe learn -h -3
  bestmove tictactoe learn -s -18000
  bestmove tictactoe learn -d -100
  bestmove tictactoe learn --games 1000000 --no-symmetry --plot curve.svg";

#[derive(Debug, Args)]
#[command(after_help = HELP, disable_help_flag = true)]
pub(crate) struct LearnArgs {
    /// How many games to play, such as -18000 [default: 1]
    #[arg(value_name = "-N", allow_negative_numbers = true, value_parser = hyphened_count)]
    count: Option<u64>,
    /// The same as -N
    #[arg(long, value_name = "N", conflicts_with = "count")]
    #[arg(allow_negative_numbers = true, value_parser = values::whole(0..=u64::MAX))]
    games: Option<u64>,
    /// Print the board after every move, and the running records
    #[arg(short = 'h', long)]
    pub(super) history: bool,
    /// Load the dictionary from configs.txt, and save it there
    #[arg(id = "save", short = 's', long = "save")]
    _save: bool,
    /// As -s, with another file
    #[arg(long, value_name = "FILE", default_value_if("save", "true", DEFAULT_STORE))]
    store: Option<Output>,
    #[command(flatten)]
    encoding: EncodingArg,
    /// After the games, show the learner in the browser, to train it and play against it
    #[arg(short, long)]
    pub(super) display: bool,
    /// The port of the display, as for serve
    #[arg(long, value_name = "N", requires = "display", value_parser = values::whole(0..=u16::MAX))]
    pub(super) port: Option<u16>,
    /// Count turned and mirrored boards apart
    #[arg(long)]
    no_symmetry: bool,
    /// Draw the learning curve
    #[arg(long, value_name = "FILE.svg", value_parser = OsStringValueParser::new().try_map(svg_path))]
    pub(super) plot: Option<Output>,
    /// Repeat both players' random choices
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u64::MAX))]
    pub(super) seed: Option<u64>,
    /// Taken as by every other verb; each game builds on the last, so one thread plays them all
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,
    /// Print the report as one JSON object, and any history on standard error
    #[arg(long)]
    pub(super) json: bool,
    /// Print help
    #[arg(long, action = ArgAction::Help)]
    help: Option<bool>,
}

impl LearnArgs {
    pub(super) fn games(&self) -> u64 {
        self.count.or(self.games).unwrap_or(1)
    }

    pub(super) fn store(&self) -> Option<(&Path, Encoding)> {
        self.store.as_deref().map(|path| (path, self.encoding.get()))
    }

    pub(super) fn symmetry(&self) -> Symmetry {
        if self.no_symmetry { Symmetry::Plain } else { Symmetry::Folded }
    }
}

fn hyphened_count(text: &str) -> Result<u64, &'static str> {
    let count = text.strip_prefix('-').unwrap_or(text).parse();
    count.map_err(|_| "give a whole number of games, such as -18000")
}

/// Insisting on the extension keeps a slip of the hand from overwriting the dictionary.
fn svg_path(path: OsString) -> Result<Output, &'static str> {
    let is_svg = has_extension(path.as_ref(), "svg");
    is_svg.then(|| path.into()).ok_or("the plot is SVG, so give a name that ends in .svg")
}
