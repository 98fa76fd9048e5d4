//! The arguments that several commands share.

pub mod options;
pub mod position;
pub mod values;
