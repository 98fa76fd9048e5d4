//! The four-square game, on rows of three to eight squares: `cargo run --example four_square`.
//!
//! The players start at opposite ends. A move steps either way, or jumps an adjacent opponent, and
//! whoever reaches the far end wins. Play can go round for ever, which needs no code of its own.

use bestmove_solver_core::{Error, Game, Next, Score, solve};

struct Row {
    squares: i32,
    may_pass: bool,
}

impl Game for Row {
    /// The mover's square and the other's, both counted from the mover's end.
    type State = (i32, i32);
    /// The squares gone forwards, or 0 for a pass.
    type Move = i32;

    fn start(&self) -> (i32, i32) {
        (1, self.squares)
    }

    fn moves(&self, &(mover, other): &(i32, i32)) -> impl Iterator<Item = i32> {
        let steps = [1, -1].map(|step| if mover + step == other { 2 * step } else { step });
        let moves = steps.into_iter().chain(self.may_pass.then_some(0));
        moves.filter(move |step| other != 1 && (1..=self.squares).contains(&(mover + step)))
    }

    fn play(&self, &(mover, other): &(i32, i32), step: i32) -> Next<(i32, i32)> {
        Next::Opponent((self.squares + 1 - other, self.squares + 1 - (mover + step)))
    }

    fn final_score(&self, _: &(i32, i32)) -> Score {
        -1
    }
}

fn verdict(squares: i32, may_pass: bool) -> Result<String, Error> {
    let solution = solve(Row { squares, may_pass })?;
    let length = solution.plies.map(|plies| format!(" in {plies}")).unwrap_or_default();
    Ok(format!("{}{length}", solution.outcome))
}

fn main() -> Result<(), Error> {
    println!("squares  no passing  with passing");
    for squares in 3..=8 {
        println!("{squares:<7}  {:<10}  {}", verdict(squares, false)?, verdict(squares, true)?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use bestmove_solver_core::conformance::Conformance;

    use super::*;

    #[test]
    fn the_first_player_wins_even_rows_unless_passing_is_allowed() {
        let verdicts = |may_pass| [3, 4, 5, 6, 7, 8].map(|n| verdict(n, may_pass).unwrap());
        assert_eq!(
            verdicts(false),
            ["loss in 2", "win in 3", "loss in 8", "win in 9", "loss in 12", "win in 13"]
        );
        assert_eq!(verdicts(true), ["draw"; 6]);
    }

    #[test]
    fn the_rules_conform() {
        for may_pass in [false, true] {
            assert!(Conformance::new(&Row { squares: 8, may_pass }).check().unwrap().is_whole);
        }
    }
}
