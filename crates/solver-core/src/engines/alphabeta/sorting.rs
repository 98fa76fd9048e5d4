//! A stable sort, of which little is compiled anew for each game.

use std::cmp::Reverse;

/// Up to this length the standard sort is a plain insertion sort, and the compiler drops the rest.
const SHORT: usize = 20;

/// Sorts the highest `key` first, and keeps the order of equals.
#[inline(always)]
pub(super) fn sort_descending<T>(items: &mut [T], key: impl Fn(&T) -> i32) {
    if items.len() <= SHORT {
        items.sort_by_key(|item| Reverse(key(item)));
    } else {
        let swaps =
            swaps(items.iter().map(|item| u64::from(i32::MAX.abs_diff(key(item)))).collect());
        swaps.into_iter().enumerate().for_each(|(at, other)| items.swap(at, other as usize));
    }
}

/// For each place in turn, the one to swap it with, so that the 32-bit `keys` come to ascend.
#[inline(never)]
fn swaps(mut keys: Vec<u64>) -> Vec<u64> {
    keys.iter_mut().zip(0..).for_each(|(key, at)| *key = *key << 32 | at);
    keys.sort_unstable();
    for at in 0..keys.len() {
        // An item from an earlier place has been swapped away from there.
        let mut from = keys[at] & u64::from(u32::MAX);
        while from < at as u64 {
            from = keys[from as usize];
        }
        keys[at] = from;
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_equals_the_standard_sort() {
        let keys = [i32::MIN, -3, 0, 1, 7, i32::MAX, -1];
        for length in 0..100 {
            let mut items: Vec<_> =
                (0..length).map(|at| (keys[(at * at + length) % 11 % 7], at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| Reverse(item.0));
            sort_descending(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
