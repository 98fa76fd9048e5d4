use std::fmt;

use super::Map;
use super::raw::{Cursor, ItemsMut, Slots};

/// The entries of a borrowed [`Map`].
pub struct Iter<'a, K, V> {
    slots: &'a Slots<(K, V)>,
    cursor: Cursor,
    left: usize,
}

/// The entries of a borrowed [`Map`], with their values open to change.
pub struct IterMut<'a, K, V> {
    items: ItemsMut<'a, (K, V)>,
    left: usize,
}

/// The entries of a [`Map`], moved out of it.
pub struct IntoIter<K, V> {
    slots: Slots<(K, V)>,
    cursor: Cursor,
    left: usize,
}

impl<'a, K, V> Iter<'a, K, V> {
    fn advance(&mut self) -> Option<(&'a K, &'a V)> {
        self.slots.get(self.cursor.next(self.slots)?).map(|(key, value)| (key, value))
    }
}

impl<'a, K, V> IterMut<'a, K, V> {
    fn advance(&mut self) -> Option<(&'a K, &'a mut V)> {
        self.items.next().map(|(key, value)| (&*key, value))
    }
}

impl<K, V> IntoIter<K, V> {
    fn advance(&mut self) -> Option<(K, V)> {
        let index = self.cursor.next(&self.slots)?;
        self.slots.take(index, false)
    }
}

macro_rules! iterate {
    ($name:ident $(<$life:lifetime>)?, $item:ty) => {
        impl<$($life,)? K, V> Iterator for $name<$($life,)? K, V> {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                self.left = self.left.checked_sub(1)?;
                self.advance()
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
    };
}

iterate!(Iter<'a>, (&'a K, &'a V));
iterate!(IterMut<'a>, (&'a K, &'a mut V));
iterate!(IntoIter, (K, V));

impl<'a, K, V, S> IntoIterator for &'a Map<K, V, S> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        Iter { left: self.len(), slots: &self.table.slots, cursor: Cursor::default() }
    }
}

impl<'a, K, V, S> IntoIterator for &'a mut Map<K, V, S> {
    type Item = (&'a K, &'a mut V);
    type IntoIter = IterMut<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        IterMut { left: self.len(), items: self.table.slots.items_mut() }
    }
}

impl<K, V, S> IntoIterator for Map<K, V, S> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter { left: self.len(), slots: self.table.slots, cursor: Cursor::default() }
    }
}
