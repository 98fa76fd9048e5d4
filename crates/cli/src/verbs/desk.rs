//! An analyst that keeps its tables for as long as the games keep their rules.

use bestmove_analysis::{Analyst, Replay, Resources};

pub(super) struct Desk {
    resources: Resources,
    analyst: Option<Box<dyn Analyst>>,
}

impl Desk {
    pub(super) fn new(resources: Resources) -> Self {
        Self { resources, analyst: None }
    }

    pub(super) fn analyst(&mut self, replay: &dyn Replay) -> &mut dyn Analyst {
        self.analyst.take_if(|analyst| !analyst.serves(replay));
        &mut **self.analyst.get_or_insert_with(|| replay.analyst(self.resources))
    }

    pub(super) fn clear(&mut self) {
        self.analyst = None;
    }
}
