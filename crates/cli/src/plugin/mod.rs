//! What a game can add to the command line and to the page's API.

mod registry;
mod verb;

pub use registry::{Endpoint, Registry};
pub use verb::{Call, Verb};
