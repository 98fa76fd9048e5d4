//! A file's comments, which the page carries from the file that it opens to the one that it saves.

use std::collections::HashMap;

use bestmove_analysis::export::Sheet;
use serde::{Deserialize, Serialize};

use crate::system::status::bad_input;

/// They come with their own tree of moves, since the game's may have changed when they are put back.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Comments {
    game: Option<String>,
    /// For each move: the index of the one before it, its name and its comment.
    moves: Vec<(Option<usize>, String, Option<String>)>,
}

impl Comments {
    /// Those of `sheet`, if it has any.
    pub(super) fn of(sheet: Sheet) -> Option<Self> {
        let Sheet { heading, mut plies, .. } = sheet;
        plies
            .truncate(plies.iter().rposition(|it| it.comment.is_some()).map_or(0, |last| last + 1));
        let moves: Vec<_> = plies.into_iter().map(|it| (it.parent, it.mv, it.comment)).collect();
        (heading.comment.is_some() || !moves.is_empty())
            .then_some(Self { game: heading.comment, moves })
    }

    /// Gives each to the move of `sheet` that ends the same line, if that is still there.
    pub(super) fn put_back(self, sheet: &mut Sheet) -> anyhow::Result<()> {
        sheet.heading.comment = self.game;
        // A line may be written twice. Its first place then stands for both.
        let (mut places, mut firsts) = (HashMap::new(), Vec::<usize>::new());
        for (index, ply) in sheet.plies.iter().enumerate() {
            let before = ply.parent.map(|parent| firsts[parent]);
            firsts.push(*places.entry((before, ply.mv.clone())).or_insert(index));
        }
        let mut found: Vec<Option<usize>> = Vec::new();
        for (parent, mv, comment) in self.moves {
            let place = match parent.map(|parent| found.get(parent)) {
                None => places.get(&(None, mv)),
                Some(Some(&before)) => before.and_then(|_| places.get(&(before, mv))),
                Some(None) => return Err(bad_input("comments", "a move follows a later one")),
            };
            found.push(place.copied());
            let Some((&place, text)) = place.zip(comment) else { continue };
            match &mut sheet.plies[place].comment {
                Some(earlier) => earlier.extend(["\n", &text]),
                none => *none = Some(text),
            }
        }
        Ok(())
    }
}
