//! Morris on the command line and on the page.

use bestmove_analysis::{
    Board, Commentary, Effort, Engine, Error, Facts, OptionKind, Options, Parser, Playable, Point,
    Reach, RuleOption, Storage,
};
use bestmove_solver_core::tablebase::Database;
use bestmove_solver_core::{Game, Notation};

use super::grid::Grid;
use super::input::{self, MorrisParser};
use super::{Morris, Move, Position, Side, storage};

const DB_HELP: &str =
    "The database's folder, where lines capture [default: in the user's cache folder]";

fn side(side: Side) -> usize {
    usize::from(side == Side::Black)
}

impl Playable for Morris {
    const NAME: &str = "morris";
    const TITLE: &str = "Morris";
    const ABOUT: &str = "Place and slide pieces to make a line, on any board";
    const HELP: &str = "\
The players place their pieces, White first, and then slide them. A full line wins, or in six, nine
and twelve men's morris captures a piece. Endless play is a draw. a1 is bottom left. Moves are b2,
a1-a2, d6xa1, d6-d5xd7 and pass.";
    const MOVE_HELP: &str = "\
Type a point such as b2 to place a piece, a1-a2 to move one, or pass.
Where lines capture, add the piece that you take: d6xa1, d6-d5xd7.";
    const SIDES: Option<[&str; 2]> = Some(["white", "black"]);

    fn rule_options() -> Vec<RuleOption> {
        vec![
            RuleOption::new(OptionKind::PresetOrPath, "rules", "A preset; by default, nodiag")
                .choices(Self::preset_names()),
            RuleOption::text("rules_text", "The text of a rules file, in place of a preset"),
            RuleOption::flag("bar_center", "Bar the centre on the game's first move"),
            RuleOption::new(OptionKind::Path, "db", DB_HELP),
        ]
    }

    fn facts() -> Facts {
        Facts {
            position_options: input::PIECES.map(|(name, help)| RuleOption::text(name, help)).into(),
            pieces: ['W', 'B'],
            colours: Some(["White", "Black"].map(Into::into)),
            phases: ["placing", "moving", "endgame"].map(Into::into),
            examples: [
                "",
                "--rules achi --moves \"b2 a1\" --all",
                "--white a1,b2 --black c3 --turn black",
                "--rules nine --white a1,d1,g4,b4 --black a7,d6,e3",
            ]
            .map(Into::into)
            .into(),
            sample: "--rules alldiag".into(),
            ..Facts::of::<Self>()
        }
    }

    fn with_options(options: &Options) -> Result<Self, Error> {
        input::rules(options)
    }

    fn engine(self) -> Engine<Self> {
        self.solver().into()
    }

    fn side_to_move(&self, position: &Position) -> Option<usize> {
        Some(side(position.to_move()))
    }

    fn board(&self, position: &Position, _: usize) -> Board {
        let grid = Grid::of(&self.names);
        let points = self.points.iter().map(|at| {
            let point = Point::new(self.name(at)).piece(position.owner(at).map(side));
            let Some(grid) = &grid else { return point };
            let ((column, row), (_, top)) = (grid.spot(at), grid.top_right);
            point.at(column, top - row)
        });
        Board::points(points)
            .edges(self.edges().map(|ends| ends.map(usize::from)))
            .lines(self.lines.iter().map(|line| line.iter().map(usize::from).collect()))
            .hands(Side::BOTH.map(|side| position.in_hand(side)))
    }

    fn clicks(&self, _: &Position, _: usize, mv: Move) -> Vec<String> {
        match self.format_move(mv).as_str() {
            "pass" => Vec::new(),
            name => name.split(['-', 'x']).map(str::to_owned).collect(),
        }
    }

    fn picture(&self, position: &Position, _: usize, _: &[Move]) -> String {
        self.draw(position)
    }

    fn options(&self) -> Option<Options> {
        let (text, name) = (self.rules_text(), self.source().unwrap_or_default());
        let preset = Self::preset(name).ok();
        let is_same = |game: Option<Self>| game.is_some_and(|game| game.rules_text() == text);
        Some(if is_same(preset.clone()) {
            Options::default().with("rules", name)
        } else if is_same(preset.and_then(|game| game.bar_center().ok())) {
            Options::default().with("rules", name).with("bar_center", true)
        } else {
            Options::default().with("rules_text", text)
        })
    }

    fn effort(&self) -> &dyn Effort<Self> {
        self
    }

    fn commentary(&self) -> &dyn Commentary<Self> {
        self
    }

    fn storage(&self) -> Option<Box<dyn Storage<Self>>> {
        self.has_captures().then(|| Box::new(Stored(self.database())) as _)
    }

    fn parser() -> &'static dyn Parser<Self> {
        &MorrisParser
    }
}

impl Commentary<Self> for Morris {
    fn rules_name(&self) -> Option<String> {
        Some(self.describe())
    }

    fn why_over(&self, position: &Position) -> Option<String> {
        let loser = if position.to_move() == Side::White { "White" } else { "Black" };
        if self.final_score(position) == 0 {
            Some("the board is full".to_owned())
        } else if self.is_blocked(position) {
            Some(format!("{loser} is blocked, with no move left"))
        } else {
            self.has_captures().then(|| format!("{loser} has fewer than three pieces"))
        }
    }

    /// Where lines capture, the endgame begins when a player is down to three pieces.
    fn phase(&self, position: &Position) -> Option<usize> {
        let has_three = |side| position.pieces_of(side).len() <= 3;
        Some(match position.in_hand(position.to_move()) {
            0 if self.has_captures() && (has_three(Side::White) || has_three(Side::Black)) => 2,
            0 => 1,
            _ => 0,
        })
    }
}

impl Effort<Self> for Morris {
    /// Where lines capture, the position decides the size, and the rules' number of pieces does not.
    fn why_too_large(&self) -> Option<String> {
        (!self.has_captures()).then(|| self.too_large().to_string())
    }
}

struct Stored(Database<Morris>);

impl Storage<Morris> for Stored {
    fn reach(&self, position: &Position) -> Reach {
        match position.in_hand(Side::White) + position.in_hand(Side::Black) {
            // A damaged file is left for the search to name.
            _ if matches!(self.0.can_prove(position), Ok(false)) => Reach::Unsolved,
            ..=8 => Reach::Quick,
            // As far back as the empty board of nine men's morris.
            9..=18 => Reach::Slow,
            _ => Reach::Remote,
        }
    }

    fn advice(&self, position: &Position) -> String {
        storage::advice(&self.0, &self.0.needed_for(position))
    }
}
