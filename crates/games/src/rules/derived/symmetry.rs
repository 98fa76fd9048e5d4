//! Finds the symmetries of a game: the ways to rename its cells, its kinds of piece and its
//! players that leave its tables as they were.
//!
//! The candidates are the automorphisms of the board. Each is put to the tables themselves, so one
//! that is found is right. A search that runs out of effort only finds fewer.

use crate::rules::layout::Layout;
use crate::rules::tables::{
    Action, Cell, Cells, Enclosure, End, Form, Hop, Kind, MOST_KINDS, Rule, Tables, Test, Turn,
    Verdict, What, members, set_of,
};

const MOST_AUTOMORPHISMS: usize = 1024;
const MOST_STEPS: usize = 100_000;
/// The routes and sets of cells that are renamed in all.
const MOST_RENAMED: usize = 500_000;

/// For each kind, the one that it becomes.
pub(in crate::rules) type Kinds = [Kind; MOST_KINDS];

#[derive(Clone, Debug)]
pub(in crate::rules) struct Symmetry {
    /// For each cell, the one that it becomes.
    pub(in crate::rules) cells: Vec<Cell>,
    pub(in crate::rules) kinds: Kinds,
    /// Whether the players change places.
    pub(in crate::rules) swaps: bool,
}

/// For each kind, the first that no rule can tell from it, as with the two players' dominoes.
pub(super) fn leaders(tables: &Tables) -> Kinds {
    let (mut asked, mut special) = (Vec::new(), What::NOTHING);
    for rule in tables.rules() {
        asked.extend(
            [rule.beside, rule.not_beside, rule.from_beside, Some(rule.onto)].into_iter().flatten(),
        );
        asked.extend(rule.when.iter().map(|test| test.of));
        special = special.or(What::of(rule.piece.filter(|_| rule.action.moves())));
        match rule.action {
            Action::Place(Some(Enclosure { own, enemy, .. })) => asked.extend([own, enemy]),
            Action::Hop(hop) => asked.push(hop.over),
            _ => {}
        }
    }
    for turn in &tables.turns {
        asked.extend(
            turn.ends.iter().flat_map(|it| it.when.iter().chain([&it.test])).map(|it| it.of),
        );
        if let Verdict::Counts(more, fewer) = turn.blocked {
            asked.extend([more, fewer]);
        }
    }
    let is_plain =
        |kind: Kind| !special.has(kind) && tables.hands.get(usize::from(kind)) == Some(&None);
    let are_alike =
        |a, b| is_plain(a) && is_plain(b) && asked.iter().all(|it| it.has(a) == it.has(b));
    std::array::from_fn(|kind| {
        (0..kind as Kind).find(|&it| are_alike(it, kind as Kind)).unwrap_or(kind as Kind)
    })
}

/// The symmetries, with the identity first. Each also takes every kind to a [leader](leaders).
pub(in crate::rules) fn symmetries(layout: &Layout, tables: &Tables) -> Vec<Symmetry> {
    let leaders = leaders(tables);
    let identity = Symmetry { cells: layout.cells().collect(), kinds: leaders, swaps: false };
    let is_ordered = tables.turns.iter().any(|Turn { moves, .. }| {
        (0..moves.len()).any(|at| moves[..at].iter().any(|it| it.may_coincide(&moves[at])))
    });
    let turns = |by: &Symmetry| {
        tables.turns.each_ref().map(|it| Renaming { by, tables }.turn(it, is_ordered))
    };
    let original = turns(&identity);
    let ends = tables
        .turns
        .iter()
        .flat_map(|turn| &turn.ends)
        .flat_map(|it| it.when.iter().chain([&it.test]));
    let tests = ends.chain(tables.rules().flat_map(|rule| &rule.when));
    let size = tables.rules().map(|rule| rule.routes.len()).sum::<usize>()
        + tests
            .map(|it| if let Form::Pattern(sets) = &it.form { sets.len() } else { 1 })
            .sum::<usize>();

    let recolourings = recolourings(tables, leaders);
    let boards = automorphisms(layout).into_iter().filter(|cells| {
        let image = |cell: Cell| cells[usize::from(cell)];
        let keeps = |(&to, &others): (&Cell, _)| {
            set_of(members(others).map(image)) == tables.neighbours[usize::from(to)]
        };
        cells.iter().zip(&tables.neighbours).all(keeps)
    });
    let candidates = boards.flat_map(|cells| {
        recolourings.iter().map(move |&kinds| Symmetry {
            cells: cells.clone(),
            kinds,
            swaps: false,
        })
    });
    let mut found = Vec::new();
    for candidate in candidates.take((MOST_RENAMED / size.max(1)).max(1)) {
        let [first, second] = turns(&candidate);
        for (swaps, image) in [(false, [&first, &second]), (true, [&second, &first])] {
            if image == original.each_ref() {
                found.push(Symmetry { swaps, ..candidate.clone() });
            }
        }
    }
    found
}

/// The ways to permute the leaders: all of them if they are few, and else those of whole pairs.
fn recolourings(tables: &Tables, leaders: Kinds) -> Vec<Kinds> {
    let kinds: Vec<Kind> =
        tables.kinds().filter(|&kind| leaders[usize::from(kind)] == kind).collect();
    let has_hand = |kind: Kind| tables.hands[usize::from(kind)].is_some();
    let mut orders = vec![Vec::new()];
    for &kind in &kinds {
        let longer = |order: &Vec<Kind>| {
            let free =
                kinds.iter().filter(|it| !order.contains(it) && has_hand(**it) == has_hand(kind));
            free.map(|&it| [order, &[it][..]].concat()).collect::<Vec<_>>()
        };
        orders = orders.iter().flat_map(longer).collect();
    }
    let image = |order: &[Kind], kind: Kind| {
        kinds.iter().position(|&it| it == kind).map_or(kind, |at| order[at])
    };
    let is_of_pairs =
        |order: &[Kind]| kinds.iter().all(|&kind| image(order, image(order, kind)) == kind);
    orders.retain(|order| kinds.len() <= 3 || is_of_pairs(order));
    orders.iter().map(|order| leaders.map(|kind| image(order, kind))).collect()
}

/// The permutations of the cells that keep the board's edges, with the identity first.
fn automorphisms(layout: &Layout) -> Vec<Vec<Cell>> {
    let mut links = vec![0; layout.names.len()];
    for [a, b] in layout.links() {
        links[usize::from(a)] |= 1 << b;
        links[usize::from(b)] |= 1 << a;
    }
    // Each cell comes as soon as can be after its neighbours, which leave it few images.
    let (mut order, mut left) = (Vec::new(), set_of(layout.cells()));
    while let Some(cell) =
        members(left).max_by_key(|&it| (links[usize::from(it)] & !left as Cells).count_ones())
    {
        order.push(cell);
        left ^= 1 << cell;
    }
    let identity: Vec<Cell> = layout.cells().collect();
    let mut search = Search { links, images: identity.clone(), found: vec![identity], steps: 0 };
    search.extend(&order, 0, 0);
    search.found
}

struct Search {
    links: Vec<Cells>,
    images: Vec<Cell>,
    found: Vec<Vec<Cell>>,
    steps: usize,
}

impl Search {
    /// Finds images for the cells of `order`, where those that are `done` have the `taken` ones.
    fn extend(&mut self, order: &[Cell], done: Cells, taken: Cells) {
        let Some((&cell, rest)) = order.split_first() else {
            self.found.extend((self.images != self.found[0]).then(|| self.images.clone()));
            return;
        };
        let own = self.links[usize::from(cell)];
        let wanted = set_of(members(own & done).map(|it| self.images[usize::from(it)]));
        let near = members(wanted).next().map_or(Cells::MAX, |it| self.links[usize::from(it)]);
        let cells = self.links.len();
        for image in members(near & !taken).take_while(|&it| usize::from(it) < cells) {
            let others = self.links[usize::from(image)];
            let may_go_on = self.steps < MOST_STEPS && self.found.len() < MOST_AUTOMORPHISMS;
            if may_go_on && others & taken == wanted && others.count_ones() == own.count_ones() {
                (self.images[usize::from(cell)], self.steps) = (image, self.steps + 1);
                self.extend(rest, done | 1 << cell, taken | 1 << image);
            }
        }
    }
}

/// Rewrites tables by a symmetry, with all whose order does not matter sorted.
struct Renaming<'a> {
    by: &'a Symmetry,
    tables: &'a Tables,
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

impl Renaming<'_> {
    fn cell(&self, cell: Cell) -> Cell {
        self.by.cells[usize::from(cell)]
    }

    fn cells(&self, cells: Cells) -> Cells {
        set_of(members(cells & self.tables.board()).map(|cell| self.cell(cell)))
    }

    fn kind(&self, kind: Kind) -> Kind {
        self.by.kinds[usize::from(kind)]
    }

    fn what(&self, what: What) -> What {
        let kinds = self.tables.kinds().filter(|&kind| what.has(kind)).map(|kind| self.kind(kind));
        What::of(kinds).or(if what.has_empty() { What::EMPTY } else { What::NOTHING })
    }

    fn verdict(&self, verdict: Verdict) -> Verdict {
        match verdict {
            Verdict::Counts(more, fewer) => Verdict::Counts(self.what(more), self.what(fewer)),
            plain => plain,
        }
    }

    fn tests(&self, tests: &[Test]) -> Vec<Test> {
        sorted(tests.iter().map(|test| self.test(test)))
    }

    fn test(&self, test: &Test) -> Test {
        let sets = |sets: &[Cells]| sorted(sets.iter().map(|&set| self.cells(set)));
        let form = match test.form {
            Form::Pattern(ref pairs) => {
                Form::Pattern(sorted(pairs.iter().map(|it| it.map(|set| self.cells(set)))))
            }
            Form::Count { ref within, least, most, with_hand } => {
                Form::Count { within: sets(within), least, most, with_hand }
            }
            Form::Connect(ref regions) => Form::Connect(sets(regions)),
            Form::United => Form::United,
            Form::Captured(least) => Form::Captured(least),
        };
        Test { of: self.what(test.of), form }
    }

    fn rule(&self, rule: &Rule) -> Rule {
        let route = |route: &Vec<Cell>| {
            let mut cells: Vec<Cell> = route.iter().map(|&cell| self.cell(cell)).collect();
            match rule.action {
                Action::Place(_) | Action::Remove => cells.sort_unstable(),
                Action::Sweep => cells[1..].sort_unstable(),
                _ => {}
            }
            cells
        };
        Rule {
            is_compulsory: rule.is_compulsory,
            action: match rule.action {
                Action::Place(Some(it)) => Action::Place(Some(Enclosure {
                    own: self.what(it.own),
                    enemy: self.what(it.enemy),
                    ..it
                })),
                Action::Hop(hop) => Action::Hop(Hop { over: self.what(hop.over), ..hop }),
                other => other,
            },
            piece: rule.piece.map(|kind| self.kind(kind)),
            routes: sorted(rule.routes.iter().map(route)),
            onto: self.what(rule.onto),
            to: self.cells(rule.to),
            beside: rule.beside.map(|what| self.what(what)),
            not_beside: rule.not_beside.map(|what| self.what(what)),
            from_beside: rule.from_beside.map(|what| self.what(what)),
            when: self.tests(&rule.when),
            leaves: rule.leaves.map(|kind| self.kind(kind)),
            promotion: rule.promotion.map(|(kind, cells)| (self.kind(kind), self.cells(cells))),
            then: sorted(rule.then.iter().map(|it| self.rule(it))),
            may_stop: rule.may_stop,
        }
    }

    /// The order of the moves matters if some of them coincide, and that of the ends where their
    /// results differ.
    fn turn(&self, turn: &Turn, is_ordered: bool) -> Turn {
        let moves = turn.moves.iter().map(|rule| self.rule(rule));
        let end = |it: &End| End {
            verdict: it.verdict,
            test: self.test(&it.test),
            when: self.tests(&it.when),
        };
        let runs = turn.ends.chunk_by(|a, b| a.verdict == b.verdict);
        Turn {
            moves: if is_ordered { moves.collect() } else { sorted(moves) },
            ends: runs.flat_map(|run| sorted(run.iter().map(end))).collect(),
            passes: turn.passes,
            blocked: self.verdict(turn.blocked),
        }
    }
}
