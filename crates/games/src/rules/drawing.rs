//! Any position as a [`Board`], which the terminal and the page draw.

use bestmove_analysis::{Board, Point};
use bestmove_solver_core::Side;

use super::layout::{Layout, Shape};
use super::machine::Position;
use super::reader::{BLOCK, Rules};
use super::tables::{Action, Cell, Cells, Form, Kind, Test, What, members};

impl Layout {
    /// An empty point in the place of `cell`.
    fn point(&self, cell: Cell) -> Point {
        let point = Point::new(self.name(cell));
        let Some(&[column, row, layer]) = self.places.get(usize::from(cell)) else { return point };
        let top = self.places.iter().map(|place| place[1]).max().unwrap_or(0);
        match self.shape {
            shape if shape.has_hexagons() => point.at(column, row),
            Shape::Cube => point.at(column, top - row).layer(layer as usize),
            _ => point.at(column, top - row),
        }
    }
}

impl Rules {
    pub(super) fn board(&self, position: &Position<Cells>) -> Board {
        let layout = &self.layout;
        let filled = |cell: Cell, point: Point| match position.kind_on(cell) {
            Some(kind) => self.with_piece(point, kind),
            None => point,
        };
        let points = layout.cells().map(|cell| filled(cell, layout.point(cell)));
        let mut board = match (&layout.points, layout.shape) {
            (Some((ends, links)), _) => {
                let index = |end: Cell| links.len() + usize::from(end);
                let edges = points.zip(links).map(|(it, &[a, b])| it.between(index(a), index(b)));
                let vertex = |cell| match ends.shape.has_hexagons() {
                    true => {
                        let [column, row, _] = ends.places[usize::from(cell)];
                        Point::new(ends.name(cell)).at(2 * column + row, 2 * row)
                    }
                    false if ends.shape == Shape::Cube => Point::new(ends.name(cell)),
                    false => ends.point(cell),
                };
                Board::points(edges.chain(ends.cells().map(vertex)))
            }
            (None, Shape::Square | Shape::Cube) => Board::squares(points),
            (None, shape) if shape.has_hexagons() => Board::hexagons(points),
            _ => Board::points(points)
                .edges(layout.links().into_iter().map(|it| it.map(usize::from))),
        };
        if self.tables.rules().all(|rule| rule.action == Action::Drop)
            && layout.shape == Shape::Square
        {
            board = board.drops();
        }
        let held = Side::BOTH.map(|side| self.pieces.owned_by(Some(side)).kinds());
        if held.iter().cloned().flatten().next().is_none() {
            board = board.impartial();
        }
        if held.iter().cloned().flatten().any(|kind| self.tables.hands[usize::from(kind)].is_some())
        {
            board = board
                .hands(held.map(|it| it.map(|kind| usize::from(position.status.hand(kind))).sum()));
        }
        self.with_ends(board, position)
    }

    /// Marks the regions that a player must join or reach, and the line that has ended the game.
    fn with_ends(&self, mut board: Board, position: &Position<Cells>) -> Board {
        let indices = |cells: Cells| members(cells).map(usize::from);
        let goals = Side::BOTH.map(|side| {
            let own = self.pieces.owned_by(Some(side));
            let tests = self.tables.turns[side].ends.iter().map(|end| &end.test);
            let regions =
                tests.filter(|test| own.covers(test.of)).flat_map(|test| match &test.form {
                    Form::Connect(regions) => &regions[..],
                    Form::Count { within, least: 1.., most: u32::MAX, .. } if within.len() == 1 => {
                        within
                    }
                    _ => &[],
                });
            regions.copied().filter(|&it| it != self.tables.board()).collect::<Vec<_>>()
        });
        for side in Side::BOTH.into_iter().filter(|_| self.layout.points.is_none()) {
            for region in &goals[side] {
                board = match goals[side.opponent()].contains(region) {
                    false => board.goal(side.index(), indices(*region)),
                    true if side == Side::First => board.goal(None, indices(*region)),
                    true => board,
                };
            }
        }
        let ends = &self.tables.turns[position.status.side().opponent()].ends;
        let lines = ends.iter().filter(|_| position.status.has_ended()).flat_map(|end| {
            let Test { of, form } = &end.test;
            let pairs = if let Form::Pattern(pairs) = form { &pairs[..] } else { &[] };
            let cells = position.holding(*of);
            pairs.iter().filter(move |&&[set, gaps]| set & !cells == 0 && gaps & cells == 0)
        });
        board.lines(lines.map(|&[set, _]| indices(set).collect()))
    }

    fn with_piece(&self, point: Point, kind: Kind) -> Point {
        let piece = self.pieces.get(kind);
        let (letter, peers) =
            (piece.letter.to_ascii_uppercase(), self.pieces.owned_by(piece.owner));
        let mut own = self.tables.rules().filter(|rule| rule.piece == Some(kind)).peekable();
        let is_tile = own.peek().is_some()
            && own.all(|it| {
                matches!(it.action, Action::Place(_)) && it.routes.iter().any(|it| it.len() > 1)
            });
        let point = point.piece(piece.owner.map(Side::index)).symbol(letter);
        match piece.owner {
            _ if is_tile => point.tile(),
            _ if letter == BLOCK => point.blocked(),
            None if peers == What::of([kind]) && letter != 'X' => point.neutral(),
            None => point.neutral().label(letter),
            Some(_) if peers.kinds().next() == Some(kind) => point,
            Some(_) => point.label(letter),
        }
    }
}
