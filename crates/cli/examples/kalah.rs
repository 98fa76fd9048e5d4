//! The whole command line and page, with one more game: `cargo run --example kalah -- kalah play`.

use bestmove::{Board, Commentary, Error, Options, Playable, Point, Registry, RuleOption};
use bestmove_solver_core::{Game, Next, Notation, NotationError, Score};

/// The mover's four pits and store, then the other player's.
type Pits = [u8; 10];

#[derive(Clone)]
struct Kalah {
    seeds: u8,
}

impl Game for Kalah {
    type State = Pits;
    type Move = usize;
    fn start(&self) -> Pits {
        std::array::from_fn(|at| if at % 5 == 4 { 0 } else { self.seeds })
    }
    fn moves(&self, pits: &Pits) -> impl Iterator<Item = usize> {
        (0..4).filter(|&pit| pits[pit] > 0 && pits[5..9] != [0; 4])
    }
    fn play(&self, pits: &Pits, pit: usize) -> Next<Pits> {
        let mut next = *pits;
        let seeds = usize::from(std::mem::take(&mut next[pit]));
        (1..=seeds).for_each(|step| next[(pit + step) % 9] += 1);
        let last = (pit + seeds) % 9;
        if last < 4 && next[last] == 1 && next[8 - last] > 0 {
            (next[4], next[last], next[8 - last]) = (next[4] + 1 + next[8 - last], 0, 0);
        }
        let turned = std::array::from_fn(|at| next[(at + 5) % 10]);
        if last == 4 { Next::Again(next) } else { Next::Opponent(turned) }
    }
    fn final_score(&self, pits: &Pits) -> Score {
        (0..5).map(|at| Score::from(pits[at]) - Score::from(pits[at + 5])).sum()
    }
}

impl Notation for Kalah {
    fn format_move(&self, pit: usize) -> String {
        (pit + 1).to_string()
    }
    fn parse_move(&self, pits: &Pits, text: &str) -> Result<usize, NotationError> {
        let pit = self.moves(pits).find(|&pit| self.format_move(pit) == text);
        pit.ok_or_else(|| NotationError::new("sow a pit from 1 to 4 that holds seeds"))
    }
    fn format_position(&self, pits: &Pits) -> String {
        pits.map(|seeds| seeds.to_string()).join(" ")
    }
    fn parse_position(&self, text: &str) -> Result<Pits, NotationError> {
        let pits: Option<Vec<u8>> = text.split_whitespace().map(|it| it.parse().ok()).collect();
        let pits = pits.filter(|it| it.iter().map(|&seeds| u32::from(seeds)).sum::<u32>() < 256);
        let advice = "give ten numbers, up to 255 in all: your pits and store, then the others";
        pits.and_then(|it| it.try_into().ok()).ok_or_else(|| NotationError::new(advice))
    }
}

/// South's pits and store, then North's, each with its column and row.
const NAMES: [&str; 10] = ["S1", "S2", "S3", "S4", "S", "N1", "N2", "N3", "N4", "N"];
const COLUMNS: [i32; 10] = [1, 2, 3, 4, 5, 4, 3, 2, 1, 0];
const ROWS: [i32; 10] = [2, 2, 2, 2, 1, 0, 0, 0, 0, 1];

impl Playable for Kalah {
    const NAME: &str = "kalah";
    const TITLE: &str = "Kalah";
    const ABOUT: &str = "Sow seeds round the board, and gather the most";
    const HELP: &str = "A move sows one of your pits, 1 to 4. A last seed in your store earns \
        another move, and one in an empty pit of yours takes the seeds opposite.";
    const SIDES: Option<[&str; 2]> = Some(["South", "North"]);
    const SCORE_UNIT: Option<&str> = Some("seed");

    fn rule_options() -> Vec<RuleOption> {
        vec![RuleOption::text("seeds", "The seeds in each pit").usual("2")]
    }
    fn with_options(options: &Options) -> Result<Self, Error> {
        Ok(Self { seeds: options.number("seeds", 1..=7)? })
    }
    /// A position turns round with the player to move, but the board stays still.
    fn board(&self, pits: &Pits, side: usize) -> Board {
        let point = |at: usize| Point::new(NAMES[at]).at(COLUMNS[at], ROWS[at]);
        Board::points((0..10).map(|at| point(at).counters(pits[(at + 5 * side) % 10])))
    }
    fn clicks(&self, _: &Pits, side: usize, pit: usize) -> Vec<String> {
        vec![NAMES[pit + 5 * side].to_owned()]
    }
    fn commentary(&self) -> &dyn Commentary<Self> {
        self
    }
}

impl Commentary<Self> for Kalah {
    fn why_over(&self, _: &Pits) -> Option<String> {
        Some("a row is empty, and each player adds the seeds of their row to their store".into())
    }
}

fn main() -> std::process::ExitCode {
    bestmove::run(Registry::built_in().with::<Kalah>())
}
