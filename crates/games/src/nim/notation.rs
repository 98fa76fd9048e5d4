use bestmove_solver_core::{Notation, NotationError};

use super::{Move, Nim, Piles};

fn numbers(text: &str, separator: char) -> impl Iterator<Item = &str> {
    text.split(move |c: char| c == separator || c.is_whitespace()).filter(|word| !word.is_empty())
}

/// A position is its piles, as in `3 4 5`. A move is `0:2`, or `0 2` where it stands alone.
impl Notation for Nim {
    fn format_move(&self, mv: Move) -> String {
        format!("{}:{}", mv.pile, mv.stones)
    }

    fn parse_move(&self, piles: &Piles, text: &str) -> Result<Move, NotationError> {
        let mut words = numbers(text, ':');
        let pile = words.next().and_then(|word| word.parse::<usize>().ok());
        let stones = words.next().and_then(|word| word.parse::<u64>().ok());
        let (Some(pile), Some(stones), None) = (pile, stones, words.next()) else {
            return Err(NotationError::new("a move is pile:stones, as 0:2 takes two from pile 0"));
        };
        let last = piles.sizes().len().saturating_sub(1);
        Err(NotationError::new(match piles.sizes().get(pile) {
            None => format!("there is no pile {pile}; the piles count from 0 to {last}"),
            Some(0) => format!("pile {pile} is empty"),
            Some(size) if stones > *size => format!("pile {pile} holds only {size}"),
            Some(_) if stones == 0 => "a move takes at least one stone".to_owned(),
            Some(_) => return Ok(Move { pile, stones }),
        }))
    }

    fn format_position(&self, piles: &Piles) -> String {
        piles.sizes().iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
    }

    fn parse_position(&self, text: &str) -> Result<Piles, NotationError> {
        let size = |(pile, word): (usize, &str)| {
            word.parse::<u64>().map_err(|_| {
                NotationError::new(format_args!(
                    "pile {pile} is '{word}', but a pile is a whole number from 0 to {}",
                    u64::MAX
                ))
            })
        };
        let piles: Piles = numbers(text, ',').enumerate().map(size).collect::<Result<_, _>>()?;
        if piles.sizes().is_empty() {
            return Err(NotationError::new("give at least one pile, as in 3 4 5"));
        }
        Ok(piles)
    }
}
