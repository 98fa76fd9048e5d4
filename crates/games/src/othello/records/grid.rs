//! The paper score sheet: a board with the number of each move on its square.

use bestmove_records::dialect::{Cursor, Draft, Spelling};

use super::rows::{disc, is_bar, is_frame, is_square};

/// The cells of a row, without its own number.
fn cells(line: &str) -> Option<Vec<String>> {
    let parts = line.split(|c: char| c.is_whitespace() || is_bar(c) || c == ',' || c == ';');
    let mut cells: Vec<_> = parts.filter(|it| !it.is_empty()).take(11).map(str::to_owned).collect();
    let is_cell = |cell: &String| cell.parse::<u8>().is_ok() || cell.parse().is_ok_and(is_square);
    if cells.len() % 2 == 0 && cells.first() == cells.last() && cells.first()?.parse::<u8>().is_ok()
    {
        cells.pop();
    }
    cells.drain(..cells.len() % 2);
    (matches!(cells.len(), 4 | 6 | 8) && cells.iter().all(is_cell)).then_some(cells)
}

/// Reads the sheet whose first row is `line`, if it is one.
pub(super) fn read(
    line: &str,
    cursor: &mut Cursor<'_>,
    draft: &mut Draft,
    spelling: &dyn Spelling,
) -> bool {
    let Some(mut board) = cells(line) else { return false };
    let (size, mut lines) = (board.len(), 0);
    let is_whole = cursor.look_ahead(|line| {
        lines += usize::from(!line.trim().is_empty());
        match cells(line).filter(|row| row.len() == size) {
            Some(row) => board.extend(row),
            None if line.trim().is_empty() || is_frame(line.trim()) => {}
            None => return Some(false),
        }
        (board.len() == size * size).then_some(true)
    });
    let numbered = board.iter().enumerate().filter_map(|(at, cell)| Some((cell.parse().ok()?, at)));
    let mut moves: Vec<(usize, usize)> = numbered.filter(|it| it.0 > 0).collect();
    moves.sort_unstable();
    if moves.last().is_none_or(|last| last.0 == 1 && moves.len() > 1)
        || (is_whole != Some(true) && moves.len() < size)
    {
        return false;
    }
    (usize::from(is_whole == Some(false))..lines).for_each(|_| _ = cursor.next_if(|_| Some(())));
    if is_whole != Some(true) {
        draft.fail(format_args!("the sheet has {} of its {size} rows", board.len() / size));
    } else if let Some((_, number)) = moves.iter().zip(1..).find(|(it, number)| it.0 != *number) {
        draft.fail(format_args!("the sheet's numbers skip or repeat at move {number}"));
    }
    let symbol = |cell: &String| {
        cell.parse().ok().and_then(disc).map_or("-".to_owned(), |it| it.to_string())
    };
    let mut start: String = board.iter().map(symbol).collect();
    if is_whole == Some(true) && !start.contains(['X', 'O']) {
        let centre = (size / 2 - 1) * (size + 1);
        start.replace_range(centre..centre + 2, "OX");
        start.replace_range(centre + size..centre + size + 2, "XO");
    }
    draft.set_start(&format!("{start} X"));
    let name = |&(_, at): &(usize, usize)| {
        format!("{}{}", char::from(b'a' + (at % size) as u8), at / size + 1)
    };
    draft.add_moves(&moves.iter().map(name).collect::<String>(), spelling);
    true
}
