//! The shipped games once more, each written plainly, with nothing from the reader or the machine.

use bestmove_solver_core::Score;

type Spot = (i32, i32);

const ORTHOGONAL: [Spot; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [Spot; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
const HEXAGONAL: [Spot; 6] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1)];
const EMPTY: u8 = b'.';
const OUTSIDE: u8 = b' ';

fn all_ways() -> impl Iterator<Item = Spot> {
    ORTHOGONAL.into_iter().chain(DIAGONAL)
}

fn ahead((x, y): Spot, (dx, dy): Spot, steps: i32) -> Spot {
    (x + steps * dx, y + steps * dy)
}

fn letter(index: i32) -> char {
    char::from(b'a' + index as u8)
}

fn name((x, y): Spot) -> String {
    format!("{}{}", letter(x), y + 1)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Field {
    game: &'static str,
    width: i32,
    height: i32,
    line: i32,
    is_advanced: bool,
    cells: Vec<u8>,
    is_first: bool,
    /// For the player to move, once an end is met.
    score: Option<Score>,
}

type Moves = Vec<(String, Field)>;

impl Field {
    /// A cube's layers, and Sim's pairs of points, are laid out on one grid too.
    pub(super) fn start(
        game: &'static str,
        [width, height]: [i32; 2],
        line: i32,
        is_advanced: bool,
    ) -> Self {
        let height = if game == "qubic" { width * width } else { height };
        let piece = |x: i32, y: i32| {
            let (home, own) = if 2 * y < height { (y, b'x') } else { (height - 1 - y, b'o') };
            let inwards = x.min(width - 1 - x);
            match game {
                "y" if x + y >= width => OUTSIDE,
                "sim" if x >= y => OUTSIDE,
                "breakthrough" if home < 2 => own,
                "hexapawn" if home < 1 => own,
                "amazons" if home + inwards == 1 => own,
                "clobber" | "konane" => b"xo"[(x + y) as usize % 2],
                "toads-and-frogs" if inwards < 3 => b"ox"[usize::from(x < 3)],
                "dodgem" if (x == 0) != (y == 0) => b"ox"[usize::from(x == 0)],
                "fox-and-hounds" if (x, y) == (0, 0) => b'x',
                "fox-and-hounds" if y == height - 1 && (x + y) % 2 == 0 => b'o',
                "mu-torere" => b"xxxxoooo."[x as usize],
                "neutreeko" => b".x.x...o.........x...o.o."[(5 * y + x) as usize],
                _ => EMPTY,
            }
        };
        let cells = (0..width * height).map(|at| piece(at % width, at / width)).collect();
        Self { game, width, height, line, is_advanced, cells, is_first: true, score: None }
    }

    fn at(&self, (x, y): Spot) -> u8 {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { self.cells[(y * self.width + x) as usize] } else { OUTSIDE }
    }

    fn with(&self, (x, y): Spot, piece: u8) -> Self {
        let mut next = self.clone();
        next.cells[(y * self.width + x) as usize] = piece;
        next
    }

    fn own(&self) -> u8 {
        if self.is_first { b'x' } else { b'o' }
    }

    fn enemy(&self) -> u8 {
        if self.is_first { b'o' } else { b'x' }
    }

    fn all(&self, piece: u8) -> Vec<Spot> {
        let spots = (0..self.width * self.height).map(|at| (at % self.width, at / self.width));
        spots.filter(|&spot| self.at(spot) == piece).collect()
    }

    fn touches(&self, spot: Spot, piece: u8) -> bool {
        ORTHOGONAL.iter().any(|&way| self.at(ahead(spot, way, 1)) == piece)
    }

    fn group(&self, seed: Spot, ways: &[Spot]) -> Vec<Spot> {
        let (mut group, mut done) = (vec![seed], 0);
        while let Some(&spot) = group.get(done) {
            for next in ways.iter().map(|&way| ahead(spot, way, 1)) {
                if self.at(next) == self.at(seed) && !group.contains(&next) {
                    group.push(next);
                }
            }
            done += 1;
        }
        group
    }

    fn has_captive(&self, piece: u8) -> bool {
        let is_captive =
            |&it: &Spot| !self.group(it, &ORTHOGONAL).iter().any(|&it| self.touches(it, EMPTY));
        self.all(piece).iter().any(is_captive)
    }

    fn has_line(&self, piece: u8) -> bool {
        let is_line = |spot, way| (1..self.line).all(|it| self.at(ahead(spot, way, it)) == piece);
        self.all(piece).into_iter().any(|spot| all_ways().any(|way| is_line(spot, way)))
    }

    fn placings(&self, piece: u8, test: impl Fn(Spot) -> bool) -> Moves {
        let spots = self.all(EMPTY).into_iter().filter(|&spot| test(spot));
        spots.map(|spot| (name(spot), self.with(spot, piece))).collect()
    }

    fn dominoes(&self, way: Spot) -> Moves {
        let pairs = self.all(EMPTY).into_iter().map(|spot| (spot, ahead(spot, way, 1)));
        let pairs = pairs.filter(|pair| self.at(pair.1) == EMPTY);
        pairs
            .map(|(a, b)| (format!("{}+{}", name(a), name(b)), self.with(a, b'#').with(b, b'#')))
            .collect()
    }

    fn moved(&self, from: Spot, to: Spot) -> (String, Self) {
        (format!("{}-{}", name(from), name(to)), self.with(from, EMPTY).with(to, self.own()))
    }

    fn trips(&self, ways: impl IntoIterator<Item = Spot>) -> Vec<(Spot, Spot)> {
        ways.into_iter()
            .flat_map(|way| self.all(self.own()).into_iter().map(move |it| (it, way)))
            .collect()
    }

    fn steps(&self, ways: impl IntoIterator<Item = Spot>, onto: &[u8]) -> Moves {
        let steps = self.trips(ways).into_iter().map(|(from, way)| (from, ahead(from, way, 1)));
        steps
            .filter(|it| onto.contains(&self.at(it.1)))
            .map(|(from, to)| self.moved(from, to))
            .collect()
    }

    fn run(&self, from: Spot, way: Spot) -> Vec<Spot> {
        (1..).map(|it| ahead(from, way, it)).take_while(|&it| self.at(it) == EMPTY).collect()
    }

    fn amazons(&self) -> Moves {
        let mut moves = Vec::new();
        for (from, way) in self.trips(all_ways()) {
            for to in self.run(from, way) {
                let (text, between) = self.moved(from, to);
                let arrows = all_ways().flat_map(|way| between.run(to, way));
                moves.extend(
                    arrows.map(|it| (format!("{text}:{}", name(it)), between.with(it, b'#'))),
                );
            }
        }
        moves
    }

    fn konane(&self) -> Moves {
        let (gaps, right, top) = (self.all(EMPTY).len(), self.width - 1, self.height - 1);
        let opens = |&(x, y): &Spot| match gaps {
            0 => {
                (x % right == 0 && y % top == 0)
                    || ((2 * x - right).abs() < 2 && (2 * y - top).abs() < 2)
            }
            _ => gaps == 1 && self.touches((x, y), EMPTY),
        };
        let removals = self.all(self.own()).into_iter().filter(opens);
        let mut moves: Moves =
            removals.map(|it| (format!("x{}", name(it)), self.with(it, EMPTY))).collect();
        for (from, way) in self.trips(ORTHOGONAL).into_iter().filter(|_| gaps > 1) {
            let (mut field, mut at) = (self.clone(), from);
            while self.at(ahead(at, way, 1)) == self.enemy() && self.at(ahead(at, way, 2)) == EMPTY
            {
                (field, at) = (field.with(ahead(at, way, 1), EMPTY), ahead(at, way, 2));
                moves.push(field.moved(from, at));
            }
        }
        moves
    }

    fn mu_torere(&self) -> Moves {
        let to = self.all(EMPTY)[0].0;
        let may_go = |&(from, _): &Spot| match (from, to) {
            (8, _) => true,
            (_, 8) => [1, 7].iter().any(|it| self.at(((from + it) % 8, 0)) == self.enemy()),
            _ => [1, 7].contains(&(from - to).abs()),
        };
        let point = |at| if at == 8 { 'm' } else { letter(at) };
        let step =
            |from: Spot| (format!("{}-{}", point(from.0), point(to)), self.moved(from, (to, 0)).1);
        self.all(self.own()).into_iter().filter(may_go).map(step).collect()
    }

    fn boards(&self) -> Moves {
        let (own, enemy, up) = (self.own(), self.enemy(), if self.is_first { 1 } else { -1 });
        let renamed = |name: &dyn Fn(Spot) -> String, piece| -> Moves {
            self.all(EMPTY).into_iter().map(|it| (name(it), self.with(it, piece))).collect()
        };
        let marks = |mark: u8| renamed(&|it| format!("{}@{}", char::from(mark), name(it)), mark);
        match self.game {
            "connect4" => self.placings(own, |(x, y)| self.at((x, y - 1)) != EMPTY),
            "qubic" => renamed(
                &|(x, y)| format!("{}{}", name((x, y % self.width)), letter(y / self.width)),
                own,
            ),
            "notakto" => self.placings(b'x', |_| true),
            "wild-tictactoe" => [marks(b'x'), marks(b'o')].concat(),
            "sim" => renamed(&|(a, b)| format!("{}{}", letter(a), letter(b)), own),
            "domineering" => self.dominoes(if self.is_first { (0, 1) } else { (1, 0) }),
            "cram" => [self.dominoes((0, 1)), self.dominoes((1, 0))].concat(),
            "snort" => self.placings(own, |spot| !self.touches(spot, enemy)),
            "nogo" => self
                .placings(own, |it| !b"xo".iter().any(|&who| self.with(it, own).has_captive(who))),
            "atari-go" => self.placings(own, |it| {
                self.with(it, own).has_captive(enemy) || !self.with(it, own).has_captive(own)
            }),
            "breakthrough" | "hexapawn" => {
                let aslant = if self.game == "hexapawn" { vec![enemy] } else { vec![enemy, EMPTY] };
                [self.steps([(0, up)], &[EMPTY]), self.steps([(1, up), (-1, up)], &aslant)].concat()
            }
            "clobber" => self.steps(ORTHOGONAL, &[enemy]),
            "amazons" => self.amazons(),
            "konane" => self.konane(),
            "toads-and-frogs" => {
                let hops = self.all(own).into_iter().filter(|&(x, y)| {
                    [self.at((x + up, y)), self.at((x + 2 * up, y))] == [enemy, EMPTY]
                });
                hops.map(|(x, y)| self.moved((x, y), (x + 2 * up, y)))
                    .chain(self.steps([(up, 0)], &[EMPTY]))
                    .collect()
            }
            "dodgem" => {
                let (x, y) = if self.is_first { (1, 0) } else { (0, 1) };
                let leaving = self
                    .all(own)
                    .into_iter()
                    .filter(|&it| self.at(ahead(it, (x, y), 1)) == OUTSIDE);
                let exits = leaving.map(|it| (format!("{}-off", name(it)), self.with(it, EMPTY)));
                exits.chain(self.steps([(x, y), (y, x), (-y, -x)], &[EMPTY])).collect()
            }
            "fox-and-hounds" => {
                self.steps(DIAGONAL.into_iter().filter(|way| self.is_first || way.1 < 0), &[EMPTY])
            }
            "mu-torere" => self.mu_torere(),
            "neutreeko" => {
                let slide = |(from, way)| Some(self.moved(from, *self.run(from, way).last()?));
                self.trips(all_ways()).into_iter().filter_map(slide).collect()
            }
            "teeko" if self.all(own).len() == 4 => self.steps(all_ways(), &[EMPTY]),
            _ => self.placings(own, |_| true),
        }
    }

    /// Whether the player who has just moved has met the game's end.
    fn has_ended(&self) -> bool {
        let (own, size) = (self.own(), self.width);
        let any = |test: &dyn Fn(Spot) -> bool| self.all(own).into_iter().any(test);
        let joins = |sides: &[&dyn Fn(Spot) -> bool]| {
            any(&|it| {
                sides[0](it)
                    && sides.iter().all(|side| self.group(it, &HEXAGONAL).into_iter().any(side))
            })
        };
        match self.game {
            "connect4" | "mnk" | "neutreeko" => self.has_line(own),
            "notakto" | "wild-tictactoe" => self.has_line(b'x') || self.has_line(b'o'),
            "qubic" => any(&|(x, y)| {
                let is_own = |[x, y, z]: [i32; 3]| {
                    (0..size).contains(&y) && self.at((x, z * size + y)) == own
                };
                let is_line = |way: i32| {
                    let [dx, dy, dz] = [way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1];
                    (1..size)
                        .all(|it| is_own([x + it * dx, y % size + it * dy, y / size + it * dz]))
                };
                (0..13).any(is_line)
            }),
            "sim" => {
                any(&|(a, b)| (b..size).any(|c| [self.at((a, c)), self.at((b, c))] == [own; 2]))
            }
            "hex" if self.is_first => joins(&[&|it| it.1 == 0, &|it| it.1 == self.height - 1]),
            "hex" => joins(&[&|it| it.0 == 0, &|it| it.0 == size - 1]),
            "y" => joins(&[&|it| it.0 == 0, &|it| it.1 == 0, &|it| it.0 + it.1 == size - 1]),
            "atari-go" => self.has_captive(self.enemy()),
            "breakthrough" | "hexapawn" => {
                any(&|it| it.1 == if self.is_first { self.height - 1 } else { 0 })
            }
            "dodgem" => self.all(own).is_empty(),
            "fox-and-hounds" => self.is_first && any(&|it| it.1 == self.height - 1),
            "teeko" => {
                let is_square = |(x, y), it| {
                    [(x + it, y), (x, y + it), (x + it, y + it)].map(|it| self.at(it)) == [own; 3]
                };
                self.has_line(own)
                    || (1..if self.is_advanced { 5 } else { 2 })
                        .any(|side| any(&|it| is_square(it, side)))
            }
            _ => false,
        }
    }

    /// The moves by name, or the final score.
    pub(super) fn moves(&self) -> Result<Moves, Score> {
        self.score.map_or(Ok(()), Err)?;
        let mut moves = self.boards();
        moves.sort_by(|a, b| a.0.cmp(&b.0));
        for (_, next) in &mut moves {
            next.score = next.has_ended().then_some(if ["notakto", "sim"].contains(&self.game) {
                1
            } else {
                -1
            });
            next.is_first ^= true;
        }
        match self.game {
            _ if !moves.is_empty() => Ok(moves),
            "connect4" | "mnk" | "qubic" | "notakto" | "wild-tictactoe" | "sim" => Err(0),
            "dodgem" => Err(1),
            _ => Err(-1),
        }
    }
}
