//! What `cargo xtask train` needs of the patterns.

use std::ops::RangeInclusive;

use super::layout::{Layout, RowTable, SHAPES_6, SHAPES_8, cover, image};
use super::{
    EIGHTHS, LAYOUT_6, LAYOUT_8, MOBILITY_WEIGHTS, Model, PADDING, ROWS_6, ROWS_8, mobility_index,
    stage_bytes, stage_of, stages,
};
use crate::othello::{Othello, Position};

/// The weights of an 8x8 or a 6x6 board, while they are being trained.
#[derive(Clone, Debug)]
pub struct Weights {
    game: Othello,
    bytes: Vec<u8>,
}

impl Weights {
    /// All zero. It is `None` for a game that has no patterns.
    pub fn zero(game: Othello) -> Option<Self> {
        let side = game.rows();
        let bytes = || vec![0; stages(side) * stage_bytes(side) + PADDING];
        ([6, 8].contains(&side) && side == game.columns()).then(|| Self { game, bytes: bytes() })
    }

    /// The contents of a weights file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// These weights, replaced by those of a file. It is `None` if they are of another layout.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Option<Self> {
        (bytes.len() == self.bytes.len()).then_some(Self { game: self.game, bytes })
    }

    /// The empties that each stage serves, from the end of the game backwards.
    pub fn stages(&self) -> Vec<RangeInclusive<u32>> {
        let empties: Vec<u32> = (0..self.game.geometry.cells as u32 - 4).collect();
        let stages = empties.chunk_by(|&a, &b| stage_of(a) == stage_of(b));
        stages.map(|stage| stage[0]..=stage[stage.len() - 1]).collect()
    }

    /// Stores a stage's weights, given in discs.
    pub fn set_stage(&mut self, stage: usize, discs: impl Iterator<Item = f32>) {
        let length = stage_bytes(self.game.rows());
        for (byte, discs) in self.bytes[stage * length..][..length].iter_mut().zip(discs) {
            *byte = (discs * EIGHTHS).round() as i8 as u8;
        }
    }

    /// Raises the estimates for `empties`, and for those of its stage that share its parity.
    pub fn shift(&mut self, empties: u32, discs: f32) {
        let (side, stage) = (self.game.rows(), stage_of(empties));
        let mut weights: Vec<f32> = self.stage(stage).collect();
        let (patterns, mobility) = weights.split_at_mut(stage_bytes(side) - MOBILITY_WEIGHTS);
        mobility
            .iter_mut()
            .skip(empties as usize % 2)
            .step_by(2)
            .for_each(|weight| *weight += discs);

        // A byte cannot hold a large shift, so the places of the first pattern share out the mean.
        let offsets = if side == 8 { &LAYOUT_8.offsets[..] } else { &LAYOUT_6.offsets[..] };
        let places = offsets.iter().take_while(|&&offset| offset == 0).count();
        let mean = mobility.iter().sum::<f32>() / MOBILITY_WEIGHTS as f32;
        let share = (mean / places as f32 * EIGHTHS).round() / EIGHTHS;
        patterns[..offsets[places]].iter_mut().for_each(|weight| *weight += share);
        mobility.iter_mut().for_each(|weight| *weight -= share * places as f32);
        self.set_stage(stage, weights.into_iter());
    }

    /// A stage's weights, in discs.
    pub fn stage(&self, stage: usize) -> impl Iterator<Item = f32> {
        let length = stage_bytes(self.game.rows());
        self.bytes[stage * length..][..length].iter().map(|&byte| f32::from(byte as i8) / EIGHTHS)
    }

    /// The likely score, as the built-in weights would give it if they were these.
    pub fn estimate(&self, position: &Position) -> f32 {
        let model = Model { side: self.game.rows(), weights: &self.bytes };
        self.game.cpu.run(
            #[inline(always)]
            || model.estimate(&self.game, position),
        )
    }

    /// Adds the places in a stage whose weights sum to the estimate for `position`.
    pub fn features(&self, position: &Position, places: &mut Vec<usize>) {
        fn add<const N: usize>(
            layout: &Layout<N>,
            rows: &RowTable<N>,
            position: &Position,
            places: &mut Vec<usize>,
        ) {
            let indices = layout.indices(rows, position.mover, position.other).0;
            places.extend(
                (0..layout.places).map(|lane| layout.offsets[lane] + usize::from(indices[lane])),
            );
        }
        let (game, side) = (&self.game, self.game.rows());
        match side {
            8 => add(&LAYOUT_8, &ROWS_8, position, places),
            _ => add(&LAYOUT_6, &ROWS_6, position, places),
        }
        let mobility = game.placements(position.mover, position.other).count_ones();
        places.push(mobility_index(side, game.empties(position), mobility));
    }

    /// For each place in a stage, the first that holds its mirror image. They must share a weight,
    /// or the estimate would depend on which way round the board lies.
    pub fn representatives(&self) -> Vec<usize> {
        let side = self.game.rows();
        let mut representatives = Vec::new();
        for &shape in if side == 8 { SHAPES_8 } else { SHAPES_6 } {
            let offset = representatives.len();
            let digit_at =
                |bit: usize| shape.iter().position(|&square| image(square, 0, side) == bit);
            let mirrors: Vec<Vec<usize>> = (0..8)
                .filter(|&symmetry| cover(shape, symmetry, side) == cover(shape, 0, side))
                .map(|symmetry| {
                    shape
                        .iter()
                        .filter_map(|&square| digit_at(image(square, symmetry, side)))
                        .collect()
                })
                .collect();
            for index in 0..3usize.pow(shape.len() as u32) {
                let mirrored = |digits: &Vec<usize>| {
                    digits
                        .iter()
                        .rev()
                        .fold(0, |sum, &digit| 3 * sum + index / 3usize.pow(digit as u32) % 3)
                };
                representatives.push(offset + mirrors.iter().map(mirrored).fold(index, usize::min));
            }
        }
        let patterns = representatives.len();
        representatives.extend(patterns..patterns + MOBILITY_WEIGHTS);
        representatives
    }
}
