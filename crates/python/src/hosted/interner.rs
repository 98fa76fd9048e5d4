//! Small numbers for Python's objects.

use hashbrown::HashTable;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// Numbers objects from 0, and gives equal ones the same number.
#[derive(Default)]
pub(super) struct Interner {
    objects: Vec<(Py<PyAny>, isize)>,
    numbers: HashTable<u32>,
}

/// A small integer is its own hash, and the table needs all bits mixed.
fn mixed(hash: isize) -> u64 {
    (hash as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26)
}

/// Whether one can stand for the other: they are one object, or tuples of the same ones. That is
/// much quicker to see than `==`, and small numbers and literals are each one object.
#[inline]
fn is_copy(one: &Bound<'_, PyAny>, other: &Bound<'_, PyAny>) -> bool {
    one.is(other)
        || match (one.cast_exact::<PyTuple>(), other.cast_exact::<PyTuple>()) {
            (Ok(one), Ok(other)) => {
                let (one, other) = (one.iter_borrowed(), other.iter_borrowed());
                one.len() == other.len() && one.zip(other).all(|(one, other)| one.is(&*other))
            }
            _ => false,
        }
}

impl Interner {
    /// The number of `object`, which has this `hash`.
    pub(super) fn number(&mut self, object: &Bound<'_, PyAny>, hash: isize) -> PyResult<u32> {
        Ok(self.look_up(object, hash)?.0)
    }

    /// The same, and whether the object of that number can stand for this one, which an equal one
    /// need not: `1.0` and `True` equal `1`.
    #[inline]
    pub(super) fn look_up(
        &mut self,
        object: &Bound<'_, PyAny>,
        hash: isize,
    ) -> PyResult<(u32, bool)> {
        for &number in self.numbers.iter_hash(mixed(hash)) {
            let (known, known_hash) = &self.objects[number as usize];
            let is_copy = *known_hash == hash && is_copy(object, known.bind(object.py()));
            if is_copy || (*known_hash == hash && object.eq(known)?) {
                return Ok((number, is_copy));
            }
        }
        let Self { objects, numbers } = self;
        let number = objects.len() as u32;
        objects.push((object.clone().unbind(), hash));
        numbers.insert_unique(mixed(hash), number, |&it| mixed(objects[it as usize].1));
        Ok((number, true))
    }

    /// Whether there is an object of this number, and it can stand for `object`.
    #[inline]
    pub(super) fn has_copy(&self, number: u32, object: &Bound<'_, PyAny>) -> bool {
        self.objects.get(number as usize).is_some_and(|it| is_copy(object, it.0.bind(object.py())))
    }

    pub(super) fn object<'py>(&self, py: Python<'py>, number: u32) -> Bound<'py, PyAny> {
        self.objects[number as usize].0.bind(py).clone()
    }

    /// The hash that the object had when it was numbered.
    pub(super) fn hash(&self, number: u32) -> isize {
        self.objects[number as usize].1
    }
}
