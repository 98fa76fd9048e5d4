//! Small numbers for Python's objects.

use hashbrown::HashTable;
use pyo3::prelude::*;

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

impl Interner {
    /// The number of `object`, which has this `hash`.
    pub(super) fn number(&mut self, object: &Bound<'_, PyAny>, hash: isize) -> PyResult<u32> {
        for &number in self.numbers.iter_hash(mixed(hash)) {
            let (known, known_hash) = &self.objects[number as usize];
            if *known_hash == hash && (object.is(known) || object.eq(known)?) {
                return Ok(number);
            }
        }
        let Self { objects, numbers } = self;
        let number = objects.len() as u32;
        objects.push((object.clone().unbind(), hash));
        numbers.insert_unique(mixed(hash), number, |&it| mixed(objects[it as usize].1));
        Ok(number)
    }

    pub(super) fn object<'py>(&self, py: Python<'py>, number: u32) -> Bound<'py, PyAny> {
        self.objects[number as usize].0.bind(py).clone()
    }

    /// The hash that the object had when it was numbered.
    pub(super) fn hash(&self, number: u32) -> isize {
        self.objects[number as usize].1
    }
}
