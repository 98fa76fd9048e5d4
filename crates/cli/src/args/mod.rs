//! The arguments that several commands share.

pub(crate) mod options;
pub(crate) mod position;
pub(crate) mod values;
