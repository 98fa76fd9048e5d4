use std::{fmt, slice, vec};

use super::Map;
use super::slots::Slot;

/// The entries of a borrowed [`Map`].
pub struct Iter<'a, K, V> {
    slots: slice::Iter<'a, Option<Slot<K, V>>>,
    left: usize,
}

/// The entries of a borrowed [`Map`], with their values open to change.
pub struct IterMut<'a, K, V> {
    slots: slice::IterMut<'a, Option<Slot<K, V>>>,
    left: usize,
}

/// The entries of a [`Map`], moved out of it.
pub struct IntoIter<K, V> {
    slots: vec::IntoIter<Option<Slot<K, V>>>,
    left: usize,
}

macro_rules! iterate {
    ($name:ident $(<$life:lifetime>)?, $map:ty, $item:ty, $over:ident) => {
        impl<$($life,)? K, V> Iterator for $name<$($life,)? K, V> {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                let Slot { key, value, .. } = self.slots.by_ref().flatten().next()?;
                self.left -= 1;
                Some((key, value))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.left, Some(self.left))
            }
        }

        impl<$($life,)? K, V> ExactSizeIterator for $name<$($life,)? K, V> {}

        impl<$($life,)? K, V> fmt::Debug for $name<$($life,)? K, V> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("left", &self.left).finish()
            }
        }

        impl<$($life,)? K, V, S> IntoIterator for $map {
            type Item = $item;
            type IntoIter = $name<$($life,)? K, V>;

            fn into_iter(self) -> Self::IntoIter {
                $name { left: self.slots.len, slots: self.slots.array.$over() }
            }
        }
    };
}

iterate!(Iter<'a>, &'a Map<K, V, S>, (&'a K, &'a V), iter);
iterate!(IterMut<'a>, &'a mut Map<K, V, S>, (&'a K, &'a mut V), iter_mut);
iterate!(IntoIter, Map<K, V, S>, (K, V), into_iter);
