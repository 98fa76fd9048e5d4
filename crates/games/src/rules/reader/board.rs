//! Reads the board: a grid by its size or its picture, or a graph.

use std::collections::BTreeSet;

use super::node::Node;
use crate::rules::error::{Result, mistake, quoted, unknown};
use crate::rules::layout::{Layout, Shape, Vector, letters};
use crate::rules::tables::{Cell, MOST_CELLS};

const HOLE: char = '-';
const SHAPES: [(&str, Shape); 6] = [
    ("square", Shape::Square),
    ("rhombus", Shape::Rhombus),
    ("triangle", Shape::Triangle),
    ("hexagon", Shape::Hexagon),
    ("cube", Shape::Cube),
    ("complete", Shape::Complete),
];

/// The symbols of a row of the start's picture, and its line.
type Row = (usize, Vec<char>);

/// A symbol of the start's picture, with its cell and its line.
pub(super) type Mark = (char, Cell, usize);

/// The board's shape and its usual size.
pub(super) fn measure(root: &Node) -> Result<(Shape, [usize; 2])> {
    if root.get("edges").or(root.get("points")).is_some() {
        let grid = ["board", "size", "width", "height"].into_iter().find_map(|key| root.get(key));
        let fault = |it: &Node| it.fault(format_args!("a board of points has no `{}`", it.key));
        return grid.map_or(Ok((Shape::Graph, [0; 2])), |it| Err(fault(it)));
    }
    let shape = root.read("board", |it| it.word(&SHAPES))?.unwrap_or(Shape::Square);
    let drawn = picture(root)?.map(|rows| match rows[0].1.len() {
        width if shape.has_two_sizes() => [width, rows.len()],
        size => [size; 2],
    });
    Ok((shape, stated_size(root, shape, drawn.map_or([None; 2], |size| size.map(Some)))?))
}

/// The size that `table` gives, as far as it does, and else the `usual` one.
pub(super) fn stated_size(
    table: &Node,
    shape: Shape,
    usual: [Option<usize>; 2],
) -> Result<[usize; 2]> {
    let number = |key| table.read(key, |it| it.number(1..=MOST_CELLS));
    let (size, width, height) = (number("size")?, number("width")?, number("height")?);
    match table.get("width").or(table.get("height")) {
        Some(it) if !shape.has_two_sizes() => return Err(it.fault("this board has only a `size`")),
        Some(it) if size.is_some() => {
            return Err(it.fault("give a `size`, or a `width` and a `height`, but not both"));
        }
        _ => {}
    }
    let size = size.or(width).or(usual[0]).zip(size.or(height).or(usual[1]));
    size.map(Into::into).ok_or_else(|| {
        let cause =
            "the board needs a `size`, a `width` and a `height`, or a picture as its `start`";
        mistake(table.get("board").or(table.get("width")).map(|it| it.line), cause)
    })
}

fn picture(root: &Node) -> Result<Option<Vec<Row>>> {
    let Some(start) = root.get("start").filter(|it| it.as_text().is_some()) else {
        return Ok(None);
    };
    let symbols =
        |(line, row): (usize, &str)| (line, row.split_whitespace().flat_map(str::chars).collect());
    Ok(Some(start.rows()?.into_iter().map(symbols).collect()))
}

/// The board at this size, and what the picture puts on it.
pub(super) fn read(root: &Node, shape: Shape, size: [usize; 2]) -> Result<(Layout, Vec<Mark>)> {
    let line =
        ["size", "width", "start", "points", "edges"].into_iter().find_map(|it| root.get(it));
    let limit = |cells: usize| match cells {
        1..=MOST_CELLS => Ok(()),
        _ => Err(mistake(
            line.map(|it| it.line),
            format_args!("a board has from 1 to {MOST_CELLS} cells, and this one has {cells}"),
        )),
    };
    let mut picture = picture(root)?;
    let mut layout = match shape {
        Shape::Graph => graph(root)?,
        Shape::Complete => {
            let cells = 0..size[0] as Cell;
            let pairs = cells.clone().flat_map(|to| (0..to).map(move |from| vec![from, to]));
            let names = cells.map(|cell| letters(cell.into())).collect();
            Layout::graph(shape, names, Vec::new(), &pairs.collect::<Vec<_>>())
        }
        _ => {
            if shape == Shape::Cube {
                limit(size[0].pow(3))?;
            }
            let mut frame = shape.frame(size);
            if let Some(rows) = &mut picture {
                if shape.has_two_sizes() {
                    stretch(rows, size)?;
                }
                fit(rows, frame.iter().map(Vec::len))?;
                for (places, (_, symbols)) in frame.iter_mut().zip(&mut *rows) {
                    let mut holes = symbols.iter().map(|&symbol| symbol == HOLE);
                    places.retain(|_| holes.next() == Some(false));
                    symbols.retain(|&symbol| symbol != HOLE);
                }
                rows.retain(|(_, symbols)| !symbols.is_empty());
            }
            limit(frame.iter().map(Vec::len).sum())?;
            Layout::grid(shape, &frame)
        }
    };
    if let Some(cells) = root.get("cells")
        && cells.word(&[("points", false), ("edges", true)])?
    {
        let links = layout.links();
        limit(links.len())?;
        layout = layout.of_edges(links);
        if layout.names.iter().collect::<BTreeSet<_>>().len() < layout.names.len() {
            return Err(cells.fault("two edges would have the same name: rename the points"));
        }
    }
    let Some(rows) = picture else { return Ok((layout, Vec::new())) };
    fit(&rows, layout.rows.iter().map(Vec::len))?;
    let marks = rows.iter().zip(&layout.rows).flat_map(|((line, symbols), cells)| {
        symbols.iter().zip(cells).map(|(&symbol, &cell)| (symbol, cell, *line))
    });
    let marks = marks.collect();
    Ok((layout, marks))
}

/// Fails unless the rows have these lengths.
fn fit(rows: &[Row], lengths: impl ExactSizeIterator<Item = usize>) -> Result<()> {
    let (drawn, needed) = (rows.len(), lengths.len());
    if let Some(((line, row), length)) =
        rows.iter().zip(lengths).find(|(it, length)| it.1.len() != *length)
    {
        let cause = format_args!("this row of the picture has {} cells, not {length}", row.len());
        return Err(mistake(*line, cause));
    }
    let cause = format_args!("the picture has {drawn} rows, and the board has {needed}");
    if drawn == needed { Ok(()) } else { Err(mistake(rows[0].0, cause)) }
}

/// Brings a picture to another size, by repeating or dropping its middle column and row.
fn stretch(rows: &mut Vec<Row>, [width, height]: [usize; 2]) -> Result<()> {
    let (line, drawn) = (rows[0].0, rows[0].1.len());
    fit(rows, rows.iter().map(|_| drawn))?;
    let is_same_row = |a: usize, b: usize| rows[a].1 == rows[b].1;
    let is_same_column = |a: usize, b: usize| rows.iter().all(|(_, row)| row[a] == row[b]);
    let fault = |cause| mistake(line, cause);
    let kept_rows = sources(rows.len(), height, "rows", &is_same_row).map_err(fault)?;
    let columns = sources(drawn, width, "columns", &is_same_column).map_err(fault)?;
    let row = |at: usize| (rows[at].0, columns.iter().map(|&column| rows[at].1[column]).collect());
    *rows = kept_rows.into_iter().map(row).collect();
    Ok(())
}

/// For each of the `wanted` rows or columns, which of the `drawn` it copies.
fn sources(
    drawn: usize,
    wanted: usize,
    noun: &str,
    is_same: &dyn Fn(usize, usize) -> bool,
) -> std::result::Result<Vec<usize>, String> {
    let middle = drawn / 2;
    if wanted != drawn && !is_same((drawn - 1) / 2, middle) {
        return Err(format!(
            "the picture keeps its {drawn} {noun}, as the two in the middle differ"
        ));
    }
    let before = (0..middle).rfind(|&at| !is_same(at, middle)).map_or(0, |at| at + 1);
    let after = (middle..drawn).find(|&at| !is_same(at, middle)).unwrap_or(drawn);
    let least = before + drawn - after;
    let copies =
        wanted.checked_sub(least).ok_or(format!("the picture needs at least {least} {noun}"))?;
    Ok((0..before).chain(std::iter::repeat_n(middle, copies)).chain(after..drawn).collect())
}

/// The names in a text with spaces, or in a list.
fn names(node: &Node) -> Result<Vec<&str>> {
    let texts = node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
    Ok(texts.into_iter().flat_map(str::split_whitespace).collect())
}

/// The place that a name such as `c4` stands for.
fn coordinates(name: &str) -> Option<Vector> {
    let (column, row) = name.split_at_checked(1)?;
    let column = column.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
    let row = row.parse::<u8>().ok().filter(|_| !row.starts_with('0'))?;
    Some([column.into(), i32::from(row) - 1, 0])
}

fn graph(root: &Node) -> Result<Layout> {
    let edges = root.get("edges").map_or(&[][..], Node::items);
    let mut points: Vec<(String, Option<Vector>)> = Vec::new();
    let mut add = |name: &str, place: Option<Vector>, line: usize, may_repeat: bool| {
        let (name, fault) = (name.to_ascii_lowercase(), |cause| Err(mistake(line, cause)));
        if name.len() > 12 || !name.bytes().all(|it| it.is_ascii_alphanumeric()) {
            fault(format!(
                "{} is no name for a point: give up to 12 letters and digits",
                quoted(&name)
            ))
        } else if points.iter().any(|(other, _)| *other == name) {
            if may_repeat { Ok(()) } else { fault(format!("two points are named `{name}`")) }
        } else if points.len() == MOST_CELLS {
            fault(format!("a board has at most {MOST_CELLS} points"))
        } else {
            let place = place.or_else(|| coordinates(&name));
            points.push((name, place));
            Ok(())
        }
    };
    match root.get("points") {
        Some(picture) if picture.as_text().is_some() => {
            for (row, (line, text)) in picture.rows()?.into_iter().rev().enumerate() {
                for (column, name) in text.split_whitespace().enumerate().filter(|it| it.1 != ".") {
                    add(name, Some([column as i32, row as i32, 0]), line, false)?;
                }
            }
        }
        Some(list) => names(list)?.iter().try_for_each(|it| add(it, None, list.line, false))?,
        None => {
            for edge in edges {
                names(edge)?.iter().try_for_each(|it| add(it, None, edge.line, true))?;
            }
        }
    }
    if points.is_empty() {
        return Err(mistake(None, "the board has no points"));
    }
    let places = points.iter().map(|it| it.1).collect::<Option<_>>().unwrap_or_default();
    let names: Vec<String> = points.into_iter().map(|it| it.0).collect();
    let lines = lines(edges, &names)?;
    Ok(Layout::graph(Shape::Graph, names, places, &lines))
}

/// The straight lines of a graph. No two points are on two of them, so a hop has one way to go.
fn lines(edges: &[Node], points: &[String]) -> Result<Vec<Vec<Cell>>> {
    let known: Vec<&str> = points.iter().map(|it| &**it).collect();
    let (mut lines, mut pairs) = (Vec::new(), BTreeSet::new());
    for edge in edges {
        let cell = |name: &str| {
            let found = known.iter().position(|it| it.eq_ignore_ascii_case(name));
            found.map(|at| at as Cell).ok_or_else(|| edge.fault(unknown("point", name, &known)))
        };
        let cells = names(edge)?.into_iter().map(cell).collect::<Result<Vec<_>>>()?;
        let parts: Vec<&[Cell]> = match cells[..] {
            [] | [_] => {
                return Err(edge.fault("an edge joins at least two points, as in \"a1 b1\""));
            }
            [first, _, _, .., last] if first == last => cells.windows(2).collect(),
            _ => vec![&cells],
        };
        for line in parts {
            for (at, &to) in line.iter().enumerate() {
                let mut earlier = line[..at].iter().copied();
                if let Some(from) =
                    earlier.find(|&it| it == to || !pairs.insert((it.min(to), it.max(to))))
                {
                    let [from, to] = [from, to].map(|cell| known[usize::from(cell)]);
                    return Err(edge.fault(if from == to {
                        format!("this line passes `{to}` twice")
                    } else {
                        format!("`{from}` and `{to}` are on an earlier line too")
                    }));
                }
            }
            lines.push(line.to_vec());
        }
    }
    Ok(lines)
}
