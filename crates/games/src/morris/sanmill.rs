//! Sanmill's FEN, as in `O*O*****/*@**@***/@*****O* w m s 3 0 3 0 0 0 0 1`.
//!
//! After the board come the side to move, the phase and the action. Then White's pieces on the
//! board and in hand, Black's, and the captures that are due. The rest is the game's history.

use bestmove_solver_core::NotationError;

use super::{Morris, Position, Setup};

/// The rings from the inside out, each clockwise from the top.
const POINTS: [&str; 24] = [
    "d5", "e5", "e4", "e3", "d3", "c3", "c4", "c5", "d6", "f6", "f4", "f2", "d2", "b2", "b4", "b6",
    "d7", "g7", "g4", "g1", "d1", "a1", "a4", "a7",
];
/// The extensions for captures by custody, intervention, leap and stalemate.
const OTHER_CAPTURES: [&str; 4] = ["c:", "i:", "l:", "s:"];

/// Whether it starts with rings, however damaged.
pub(super) fn is_fen(text: &str) -> bool {
    let board = text.split_whitespace().next().unwrap_or_default();
    board.contains('/') && board.matches(['*', '@', 'O', 'o']).count() > POINTS.len() / 2
}

pub(super) fn parse(game: &Morris, text: &str) -> Result<Position, NotationError> {
    let refuse =
        |cause: &str| Err(NotationError::new(format_args!("this is Sanmill's FEN, but {cause}")));
    let fields: Vec<_> = text.split_whitespace().collect();
    let [board, turn, _phase, action, white, white_hand, black, black_hand, ref rest @ ..] =
        fields[..]
    else {
        return refuse("it ends before the numbers of pieces on the board and in hand");
    };
    let symbols = board.replace('/', "").to_ascii_uppercase();
    if !game.has_three_rings() {
        return refuse("that needs --rules nine or --rules twelve");
    } else if symbols.contains('X')
        || rest.iter().any(|field| OTHER_CAPTURES.iter().any(|it| field.starts_with(it)))
    {
        return refuse("of rules with marked points or other ways to capture");
    } else if board.split('/').map(str::len).ne([8; 3])
        || symbols.contains(|c| !matches!(c, 'O' | '@' | '*'))
    {
        return refuse("its board must be three rings of eight O, @ or *");
    } else if let Some(odd) =
        rest.iter().find(|it| !it.contains(':') && it.parse::<i128>().is_err())
    {
        let odd = bestmove_records::dialect::excerpt(odd);
        return refuse(&format!("'{odd}' is none of its fields; write `moves` before any moves"));
    } else if action.eq_ignore_ascii_case("r") {
        return refuse(
            "in the middle of a move: give the position before the mill, or after its capture",
        );
    }
    let points = |symbol| {
        let held = symbols.chars().zip(POINTS).filter(|it| it.0 == symbol);
        held.map(|it| it.1).collect::<Vec<_>>()
    };
    let (whites, blacks) = (points('O'), points('@'));
    if (white.parse(), black.parse()) != (Ok(whites.len()), Ok(blacks.len())) {
        let (whites, blacks) = (whites.len(), blacks.len());
        return refuse(&format!(
            "it counts {white} and {black} pieces, and its board has {whites} and {blacks}"
        ));
    }
    game.set_up(&Setup {
        white: &whites.join(","),
        black: &blacks.join(","),
        hand: Some(&format!("{white_hand},{black_hand}")),
        turn: Some(turn.parse()?),
    })
}
