//! The ways to relabel a board's points that keep its edges and lines.

use std::hint::select_unpredictable;

use super::bits::CHOOSE;
use super::symmetry_search::{Mapping, Search};
use crate::morris::Morris;

/// A board with more symmetries gets a group of at most so many. The rest only cost room.
pub(super) const MOST_SYMMETRIES: usize = 64;
/// Images are worked out for so many symmetries at once, as a vector.
const LANES: usize = 16;

type Images = [u32; LANES];

/// A group of symmetries, of which number 0 is the identity.
pub(super) struct Symmetries {
    pub(super) mappings: Vec<Mapping>,
    /// The images of each byte of a set. Spare lanes hold the identity.
    tables: Vec<[[Images; 256]; 4]>,
}

impl Symmetries {
    pub(super) fn of(game: &Morris) -> Self {
        let mappings = largest_group(game.names.len(), &Search::run(game));
        let mut tables = vec![[[[0; LANES]; 256]; 4]; mappings.len().div_ceil(LANES)];
        for (tables, chunk) in tables.iter_mut().zip(mappings.chunks(LANES)) {
            for point in 0..game.names.len() {
                let of_point: Images =
                    std::array::from_fn(|lane| 1 << chunk.get(lane).unwrap_or(&mappings[0])[point]);
                let (table, bit) = (&mut tables[point / 8], 1 << (point % 8));
                (0..bit).for_each(|below| table[bit | below] = join(table[below], &of_point));
            }
        }
        Self { mappings, tables }
    }

    /// The image of `set` under each symmetry, and then zeros.
    #[inline]
    pub(super) fn images(&self, set: u32) -> [u32; MOST_SYMMETRIES] {
        let mut images = [0; MOST_SYMMETRIES];
        images
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(&self.tables)
            .for_each(|(to, tables)| *to = look_up(tables, set));
        images[self.mappings.len()..].fill(0);
        images
    }

    /// Whether `set` is the greatest of its images, and so stands for them all.
    #[inline]
    pub(super) fn is_leader(&self, set: u32) -> bool {
        let is_greatest =
            |images: Images| images.iter().fold(true, |all, &image| all & (image <= set));
        self.tables.iter().all(|tables| is_greatest(look_up(tables, set)))
    }

    /// The greatest image of a pair of sets, by the first and then by the second.
    #[inline]
    pub(super) fn fold(&self, first: u32, second: u32) -> (u32, u32) {
        let mut greatest = 0;
        for tables in &self.tables {
            let (firsts, seconds) = (look_up(tables, first), look_up(tables, second));
            for lane in 0..LANES {
                let pair = u64::from(firsts[lane]) << 32 | u64::from(seconds[lane]);
                greatest = select_unpredictable(pair > greatest, pair, greatest);
            }
        }
        ((greatest >> 32) as u32, greatest as u32)
    }

    /// The number of leaders of each size, by Burnside's lemma.
    pub(super) fn count_leaders(&self) -> Vec<u64> {
        let mut fixed_in_all = vec![0; CHOOSE.len()];
        for mapping in &self.mappings {
            // A set that it fixes is a union of its cycles.
            let mut fixed = vec![0u64; CHOOSE.len()];
            fixed[0] = 1;
            for start in 0..mapping.len() as u8 {
                let step =
                    |&point: &u8| Some(mapping[usize::from(point)]).filter(|&next| next != start);
                let cycle = std::iter::successors(Some(start), step);
                if cycle.clone().all(|point| point >= start) {
                    let length = cycle.count();
                    (length..fixed.len())
                        .rev()
                        .for_each(|size| fixed[size] += fixed[size - length]);
                }
            }
            fixed_in_all.iter_mut().zip(fixed).for_each(|(sum, fixed)| *sum += fixed);
        }
        fixed_in_all.into_iter().map(|sum| sum / self.mappings.len() as u64).collect()
    }
}

#[inline(always)]
fn join(mut one: Images, other: &Images) -> Images {
    for lane in 0..LANES {
        one[lane] |= other[lane];
    }
    one
}

#[inline(always)]
fn look_up(tables: &[[Images; 256]; 4], set: u32) -> Images {
    let of_byte = |at: usize| &tables[at][usize::from((set >> (8 * at)) as u8)];
    join(join(join(*of_byte(0), of_byte(1)), of_byte(2)), of_byte(3))
}

/// Takes each of `found` that keeps the group small enough. The identity sorts first.
fn largest_group(points: usize, found: &[Mapping]) -> Vec<Mapping> {
    let mut group = vec![(0..points as u8).collect::<Mapping>()];
    let mut generators = Vec::new();
    for mapping in found {
        if !group.contains(mapping) {
            generators.push(mapping);
            match closure(group.clone(), &generators) {
                Some(larger) => group = larger,
                None => drop(generators.pop()),
            }
        }
    }
    group.sort();
    group
}

fn closure(mut group: Vec<Mapping>, generators: &[&Mapping]) -> Option<Vec<Mapping>> {
    let mut done = 0;
    while done < group.len() && group.len() <= MOST_SYMMETRIES {
        for generator in generators {
            let product = group[done].iter().map(|&point| generator[usize::from(point)]).collect();
            if !group.contains(&product) {
                group.push(product);
            }
        }
        done += 1;
    }
    (group.len() <= MOST_SYMMETRIES).then_some(group)
}
