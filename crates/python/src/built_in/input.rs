//! From keywords to a built-in game's rules and a position, or to a file of them.

use bestmove_analysis::files::{Arguments, Input};
use bestmove_analysis::words::whole;
use bestmove_analysis::{Error, Listing, OptionKind, Options};
use bestmove_records::text::Encoding;

use crate::keywords::Keywords;

pub(super) fn arguments(
    listing: &Listing,
    encoding: Encoding,
    keywords: &mut Keywords,
) -> Result<Arguments, Error> {
    let mut arguments = Arguments { options: options(listing, keywords)?, ..Arguments::default() };
    arguments.options.encoding = encoding;
    arguments.position = keywords.text("position")?;
    arguments.files.extend(keywords.path("file")?);
    arguments.format = keywords.parsed("format", str::parse)?;
    arguments.trusts_rules = keywords.flag("trust_rules")?;
    arguments.selection.moves = keywords.text("moves")?;
    arguments.selection.number = keywords.parsed("record", whole(1..=usize::MAX))?;
    arguments.selection.empties = empties(listing, keywords)?;
    Ok(arguments)
}

pub(super) fn read(
    listing: &Listing,
    encoding: Encoding,
    keywords: &mut Keywords,
) -> Result<Input, Error> {
    let arguments = arguments(listing, encoding, keywords)?;
    Ok(match listing.open(&arguments)? {
        Input::Many(mut entries) if arguments.selection.number.is_some() => {
            Input::One(entries.only("record")?)
        }
        input => input,
    })
}

pub(super) fn empties(listing: &Listing, keywords: &mut Keywords) -> Result<Option<u32>, Error> {
    listing.squares.map_or(Ok(None), |squares| keywords.parsed("empties", whole(0..=squares)))
}

fn options(listing: &Listing, keywords: &mut Keywords) -> Result<Options, Error> {
    let stored = Options::default().with_path(Options::DATABASE, keywords.path(Options::DATABASE)?);
    listing.options().try_fold(stored, |options, option| {
        let name = &option.name;
        Ok(match option.kind {
            OptionKind::Path if name == Options::DATABASE => options,
            OptionKind::Flag => options.with(name, keywords.flag(name)?),
            OptionKind::Path | OptionKind::PresetOrPath => {
                options.with_path(name, keywords.path(name)?)
            }
            _ => options.with(name, keywords.text(name)?),
        })
    })
}
