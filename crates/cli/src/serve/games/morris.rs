//! Morris on the page. Its rules come as a preset's name or as text, never as a file.

use bestmove_games::morris::{Morris, Move, Position, Side, Site};
use bestmove_solver_core::Notation;
use serde::Deserialize;

use super::PageGame;
use crate::serve::board::{Board, Point};
use crate::serve::replay::Record;
use crate::status::bad_input;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::serve) struct MorrisOptions {
    rules: Option<String>,
    rules_text: Option<String>,
    bar_center: bool,
}

impl PageGame for Morris {
    type Options = MorrisOptions;

    const SECOND_SIDE: Option<&str> = Some("black");

    fn with_options(options: MorrisOptions) -> anyhow::Result<Self> {
        let game = match (options.rules, options.rules_text) {
            (Some(_), Some(_)) => {
                return Err(bad_input("rules", "give it or rules_text, not both"));
            }
            (None, Some(text)) => Self::from_rules(&text),
            (preset, None) => Self::preset(preset.as_deref().unwrap_or("nodiag")),
        };
        let game = game.map_err(|cause| bad_input("rules", cause))?;
        if !options.bar_center {
            return Ok(game);
        }
        game.bar_center().map_err(|cause| bad_input("bar_center", cause))
    }

    fn board(&self, position: &Position) -> Board {
        let layout = self.layout(position);
        let top = layout.points.iter().filter_map(|site| site.spot).map(|(_, row)| row).max();
        let point = |site: &Site| Point {
            name: site.name.to_owned(),
            spot: site.spot.zip(top).map(|((column, row), top)| (column, top - row)),
            piece: site.piece.map(|side| usize::from(side == Side::Black)),
        };
        let points: Vec<_> = layout.points.iter().map(point).collect();
        let is_filled = |line: &&Vec<usize>| {
            [0, 1].into_iter().any(|side| line.iter().all(|&at| points[at].piece == Some(side)))
        };
        Board {
            filled: layout.lines.iter().filter(is_filled).cloned().collect(),
            hands: Some([Side::White, Side::Black].map(|side| position.in_hand(side))),
            points,
            edges: layout.edges,
            lines: layout.lines,
            ..Board::default()
        }
    }

    fn clicks(&self, mv: Move) -> Vec<String> {
        match self.format_move(mv).as_str() {
            "pass" => Vec::new(),
            name => name.split(['-', 'x']).map(str::to_owned).collect(),
        }
    }

    fn read(current: Record, text: &str) -> anyhow::Result<Record> {
        let is_position = text.contains([':', '=']);
        let start = Record { position: None, ..current };
        Ok(if is_position { start.with_position(text) } else { start.with_moves(text) })
    }

    fn presets() -> Vec<&'static str> {
        Self::preset_names().collect()
    }
}
