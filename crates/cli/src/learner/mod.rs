//! The tic-tac-toe learner, which the verb `learn` and the page both train.

mod course;
pub(crate) mod curve;
mod report;
mod resumed;
mod store;

pub(crate) use course::{Course, Overview};
