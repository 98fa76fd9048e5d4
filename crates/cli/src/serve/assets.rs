//! The page's files, which are part of the binary.

use super::json::Content;

macro_rules! embedded {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../page/src/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "api.js" "boards.css" "cards.css" "chart.js" "dom.js" "games.js" "icon.svg" "index.html"
    "editor.js" "gallery.js" "main.js" "messages.js" "skins.js" "storage.js" "style.css" "words.js"
    "boards/board.js" "boards/curves.js" "boards/heaps.js" "boards/pieces.js" "boards/plain.js"
    "boards/cells.js" "boards/clicks.js" "boards/strands.js"
    "boards/points.js" "boards/squares.js" "boards/targets.js"
    "table/address.js" "table/controls.js" "table/explore.js" "table/fields.js" "table/file.js"
    "table/graph.js" "table/lines.js" "table/paste.js" "table/position.js" "table/proof.js"
    "table/record.js" "table/review.js" "table/setup.js" "table/standing.js" "table/state.js"
    "table/download.js" "table/given.js" "table/openings.js" "table/upload.js"
    "table/table.js" "table/tree.js"
    "learner/choice.js" "learner/learner.js" "learner/statistics.js" "learner/training.js"
];

/// The file that a request's `path` names.
pub(super) fn at(path: &str) -> Option<Content> {
    let wanted = path.strip_prefix('/')?;
    let (name, text) =
        FILES.iter().find(|(name, _)| name.trim_end_matches("index.html") == wanted)?;
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Content { media_type, text: (*text).to_owned() })
}
