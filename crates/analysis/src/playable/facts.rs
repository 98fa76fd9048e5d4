//! What is said of a game before any of it is played.

use super::{OptionKind, Options, Playable, RuleOption, RulesFile, picture};
use crate::limits::Level;

/// A game's name, its words and its options.
///
/// The constants of [`Playable`] give the usual ones, and explain the fields of the same names. A
/// game that is made at run time starts from [`Facts::named`].
///
/// ```
/// use bestmove_analysis::Facts;
///
/// let facts = Facts { about: "Take coins from either end".into(), ..Facts::named("coins") };
/// assert_eq!(facts.side_names(), ["Player 1", "Player 2"]);
/// ```
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the others are the items of `Playable` with the same names")]
pub struct Facts {
    pub name: String,
    pub title: String,
    pub about: String,
    pub help: String,
    pub move_help: String,
    pub sides: Option<[String; 2]>,
    pub score_unit: Option<String>,
    pub levels: Vec<Level>,
    pub required_position: Option<(String, String)>,
    pub rule_options: Vec<RuleOption>,
    /// More flags and keywords, by which its [`Parser`](super::Parser) takes a position.
    pub position_options: Vec<RuleOption>,
    /// The letters of the two sides' pieces in its picture, which a terminal shows in colour.
    pub pieces: [char; 2],
    /// The colours of the two sides' pieces, by names that SVG knows, such as `Black`.
    pub colours: Option<[String; 2]>,
    /// The names of the three parts of a game.
    pub phases: [String; 3],
    /// The most squares that a board has, if [`Commentary::empties`](super::Commentary::empties)
    /// counts them. The game then has the option `--empties`.
    pub squares: Option<u32>,
    /// For the end of its `--help`, after the rules.
    pub notes: String,
    /// What follows its name in each example of solving.
    pub examples: Vec<String>,
    /// Arguments that name a position, for the examples of the verbs that all games share.
    pub sample: String,
    /// The file that it is made from.
    pub source: Option<RulesFile>,
}

pub(super) const MOVE_HELP: &str = "Type one of the legal moves.";

impl Facts {
    /// Those of a game of which only the name is known.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            title: name.into(),
            about: String::new(),
            help: String::new(),
            move_help: MOVE_HELP.into(),
            sides: None,
            score_unit: None,
            levels: Level::USUAL.into(),
            required_position: None,
            rule_options: Vec::new(),
            position_options: Vec::new(),
            pieces: picture::PIECES,
            colours: None,
            phases: ["opening", "midgame", "endgame"].map(Into::into),
            squares: None,
            notes: String::new(),
            examples: Vec::new(),
            sample: String::new(),
            source: None,
        }
    }

    /// Those that the constants and the `rule_options` of `G` give.
    pub fn of<G: Playable>() -> Self {
        Self {
            title: G::TITLE.into(),
            about: G::ABOUT.into(),
            help: G::HELP.into(),
            move_help: G::MOVE_HELP.into(),
            sides: G::SIDES.map(|names| names.map(Into::into)),
            score_unit: G::SCORE_UNIT.map(Into::into),
            levels: if G::LEVELS.is_empty() { Level::USUAL } else { G::LEVELS }.into(),
            required_position: G::REQUIRED_POSITION.map(|(what, it)| (what.into(), it.into())),
            rule_options: G::rule_options(),
            sample: G::REQUIRED_POSITION.map_or("", |(_, example)| example).into(),
            ..Self::named(G::NAME)
        }
    }

    /// What people call the two sides, also in a game that gives them no names.
    pub fn side_names(&self) -> [&str; 2] {
        self.sides.as_ref().map_or(["Player 1", "Player 2"], |[first, second]| [first, second])
    }

    /// What a score counts, in a game with more results than win, loss and draw.
    pub fn unit(&self) -> Option<&str> {
        self.score_unit.as_deref()
    }

    /// Whether it lists the option [`Options::DATABASE`] itself. Any other game has that too.
    pub fn has_own_database(&self) -> bool {
        self.rule_options
            .iter()
            .any(|it| it.kind == OptionKind::Path && it.name == Options::DATABASE)
    }

    /// Those of its rules, and then those of a position.
    pub fn options(&self) -> impl Iterator<Item = &RuleOption> {
        self.rule_options.iter().chain(&self.position_options)
    }
}
