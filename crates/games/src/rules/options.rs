//! What a rules file offers its user: its facts, its options and its known results.

use bestmove_analysis::{Error, Facts, OptionKind, Options, RuleOption, words};
use bestmove_solver_core::{Outcome, Side};

use super::layout::Shape;
use super::reader::{Cost, File, Known, MOST_IN_HAND, Settings};
use super::tables::MOST_CELLS;

const MOVE_HELP: &str = "\
Type a cell such as b2 to place a piece, or a1-a2 to move one. A larger piece is a1+a2, a removal
xb2, a choice of piece o@b2, and a move of two parts a1-a3:b3.";

/// A result that a rules file cites.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KnownResult {
    /// The size and the other parameters, in words.
    pub rules: String,
    /// The options that choose them.
    pub options: Options,
    /// The outcome for the first player.
    pub outcome: Outcome,
    /// The plies to the end, if the file gives them.
    pub plies: Option<u32>,
    /// Who found it.
    pub source: String,
    /// What it takes to confirm.
    pub cost: Cost,
}

impl File {
    pub(super) fn facts(&self, name: &str) -> Facts {
        let letter = |side| {
            let pieces = self.pieces().ok()?;
            Some(
                pieces.get(pieces.owned_by(Some(side)).kinds().next()?).letter.to_ascii_uppercase(),
            )
        };
        let usual = Facts::named(name);
        let cite = |KnownResult { rules, outcome, plies, source, .. }: KnownResult| {
            let plies =
                plies.map_or(String::new(), |it| format!(" in {}", words::count(it.into(), "ply")));
            let source = if source.is_empty() { source } else { format!(" ({source})") };
            format!("\n  {rules}: a {outcome}{plies}{source}")
        };
        let known: String = self.known_results().map(cite).collect();
        Facts {
            title: self.title.clone().unwrap_or(usual.title.clone()),
            about: self.about.clone(),
            help: self.help.clone(),
            move_help: MOVE_HELP.into(),
            colours: self.colours.clone(),
            sides: self.players.clone(),
            rule_options: self.rule_options(),
            pieces: Side::BOTH.map(|side| letter(side).unwrap_or(usual.pieces[side])),
            notes: if known.is_empty() {
                known
            } else {
                format!("Known results, for the first player:{known}")
            },
            examples: ["", "--all"].map(Into::into).into(),
            ..usual
        }
    }

    pub(super) fn known_results(&self) -> impl Iterator<Item = KnownResult> {
        self.known.iter().map(|Known { settings, outcome, plies, source, cost }| KnownResult {
            rules: self.describe(settings),
            options: self.options(settings),
            outcome: *outcome,
            plies: *plies,
            source: source.clone(),
            cost: *cost,
        })
    }

    fn rule_options(&self) -> Vec<RuleOption> {
        let Settings { size: [width, height], line, hand, .. } = self.usual;
        let text = |name, help: &str, usual: usize| {
            RuleOption::text(name, &format!("{help} [default: {usual}]"))
        };
        let mut options = match self.shape {
            _ if !self.is_resizable => Vec::new(),
            shape if shape.has_two_sizes() => vec![
                text("width", "The board's columns", width),
                text("height", "The board's rows", height),
                RuleOption::text("size", "The board's columns and rows alike"),
            ],
            Shape::Complete => vec![text("size", "The number of points", width)],
            _ => vec![text("size", "The cells along each side of the board", width)],
        };
        let number =
            |name, help, usual: usize| RuleOption::text(name, help).usual(&usual.to_string());
        options.extend(line.map(|it| number("line", "The length of a line", it)));
        options.extend(hand.map(|it| number("hand", "The pieces in hand at the start", it)));
        options.extend(
            self.may_be_misere
                .then(|| RuleOption::flag("misere", "Each win is a loss, and each loss a win")),
        );
        if !self.variants.is_empty() {
            let help = format!("Other rules: {}", self.variants.join(", "));
            let option = RuleOption::new(OptionKind::List, "variant", &help);
            options.push(option.choices(self.variants.iter().map(|it| &**it)));
        }
        options
    }

    /// What the user's options make of the usual settings.
    pub(super) fn settings(&self, options: &Options) -> Result<Settings, Error> {
        let number = |name, range| options.parsed(name, words::whole::<usize>(range));
        let size = number("size", 1..=MOST_CELLS)?;
        let mut settings = self.usual.clone();
        for (name, length) in ["width", "height"].into_iter().zip(&mut settings.size) {
            let chosen = number(name, 1..=MOST_CELLS)?;
            if chosen.zip(size).is_some_and(|(chosen, size)| chosen != size) {
                let cause = format_args!("it sets the {name} too, so give only one of them");
                return Err(Error::bad_input("size", cause));
            }
            *length = chosen.or(size).unwrap_or(*length);
        }
        settings.line = number("line", 1..=MOST_CELLS)?.or(settings.line);
        settings.hand = number("hand", 0..=MOST_IN_HAND)?.or(settings.hand);
        settings.is_misere = options.flag("misere");
        let chosen: Vec<&str> = words::items(options.text("variant").unwrap_or_default()).collect();
        if !chosen.iter().all(|name| self.variants.iter().any(|it| it == name)) {
            return Err(Error::bad_input(
                "variant",
                format_args!("give one of {}", self.variants.join(", ")),
            ));
        }
        settings.variants =
            self.variants.iter().filter(|it| chosen.contains(&&***it)).cloned().collect();
        Ok(settings)
    }

    /// The options that give these settings.
    pub(super) fn options(&self, settings: &Settings) -> Options {
        let [width, height] = settings.size.map(|it| Some(it).filter(|_| self.is_resizable));
        let sizes = match self.shape.has_two_sizes() {
            true => [("width", width), ("height", height)],
            false => [("size", width), ("height", None)],
        };
        let numbers = sizes.into_iter().chain([("line", settings.line), ("hand", settings.hand)]);
        let mut options = Options::default();
        for (name, number) in numbers.filter_map(|(name, number)| Some((name, number?))) {
            options = options.with(name, number.to_string());
        }
        if settings.is_misere {
            options = options.with("misere", true);
        }
        if settings.variants.is_empty() {
            options
        } else {
            options.with("variant", settings.variants.join(","))
        }
    }

    /// The settings in a few words: `5x4, line 4`.
    pub(super) fn describe(&self, settings: &Settings) -> String {
        let [width, height] = settings.size;
        let size = match self.shape {
            Shape::Graph => None,
            Shape::Cube => Some(format!("{width}x{width}x{width}")),
            shape if shape.has_two_sizes() => Some(format!("{width}x{height}")),
            _ => Some(format!("size {width}")),
        };
        let parts = [
            size,
            settings.line.map(|line| format!("line {line}")),
            settings.hand.map(|hand| format!("hand {hand}")),
            settings.is_misere.then(|| "misere".to_owned()),
        ];
        let parts = parts.into_iter().flatten().chain(settings.variants.iter().cloned());
        parts.reduce(|all, part| format!("{all}, {part}")).unwrap_or("standard".to_owned())
    }
}
