//! Tic-tac-toe on the command line and on the page.

use bestmove_analysis::{Board, Commentary, Engine, Error, Facts, Options, Playable};

use crate::tictactoe::{self, Mark, Square, TicTacToe};

fn side(mark: Mark) -> usize {
    usize::from(mark == Mark::O)
}

impl Playable for TicTacToe {
    const NAME: &str = "tictactoe";
    const TITLE: &str = "Tic-tac-toe";
    const ABOUT: &str = "Get three in a row";
    const HELP: &str = "\
The position is the nine squares row by row, as X, O and a dot or hyphen; slashes are optional.
X starts. A move is a square, from a1 (top left) to c3.";
    const MOVE_HELP: &str = "Type an empty square, such as b2.";
    const SIDES: Option<[&str; 2]> = Some(["X", "O"]);

    fn facts() -> Facts {
        Facts {
            examples: ["X.O/.X./...", "--moves b2,a1 --all"].map(Into::into).into(),
            ..Facts::of::<Self>()
        }
    }

    fn with_options(_: &Options) -> Result<Self, Error> {
        Ok(Self::new())
    }

    fn engine(self) -> Engine<Self> {
        self.solver().into()
    }

    fn side_to_move(&self, board: &tictactoe::Board) -> Option<usize> {
        Some(side(board.to_move()))
    }

    fn board(&self, board: &tictactoe::Board, _: usize) -> Board {
        let index = |square| Square::all().take_while(|&other| other != square).count();
        Board::grid(3, Square::all().map(|square| board.mark(square).map(side)))
            .lines(board.filled_lines().map(|line| line.map(index).collect()))
    }

    fn picture(&self, board: &tictactoe::Board, _: usize, _: &[Square]) -> String {
        board.draw()
    }

    fn commentary(&self) -> &dyn Commentary<Self> {
        self
    }
}

impl Commentary<Self> for TicTacToe {
    fn rules_name(&self) -> Option<String> {
        Some("standard".to_owned())
    }
}
