//! What a set of games played from one position, and how that turned out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Outcome, Side};
use serde::Serialize;

use crate::error::Error;
use crate::playable::Options;
use crate::registry::{Arguments, Entry, Fork, Input, Listing, Replay, Selection};
use crate::season::{self, Games};

/// Which moves to count, and what to call them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// Only the moves of this player, with either colour. A surname may be enough.
    pub player: Option<String>,
    /// The moves of that player's opponents, and not the player's own.
    pub against: bool,
    /// A file of lines, each with its name.
    pub names: Option<PathBuf>,
}

/// The moves that some games played from one position.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Openings {
    /// The name of the position.
    pub name: Option<String>,
    /// The whole name of the player who was asked for.
    pub player: Option<String>,
    /// The games that were looked at.
    pub games: u64,
    /// Those that were left out, since they have other rules or another board.
    pub other_rules: u64,
    /// The commonest first.
    pub moves: Vec<Continuation>,
}

/// A move, and the games that made it or its mirror image.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Continuation {
    /// As it is played in the position that was asked for.
    #[serde(rename = "move")]
    pub mv: String,
    /// How many games made it. A game counts once, when it first comes to the position.
    pub games: u64,
    /// Those that its player won.
    pub wins: u64,
    /// Those drawn.
    pub draws: u64,
    /// Those that its player lost. The rest have no result.
    pub losses: u64,
    /// The name of the position that it leads to.
    pub name: Option<String>,
    /// The other moves of this position that come to the same, and are counted with it.
    pub mirrors: Vec<String>,
}

/// Is told of each bad record, and says whether to go on.
pub type OnFault<'a> = &'a mut dyn FnMut(Error) -> Result<(), Error>;

/// The position that the `arguments` give, and what the games of their files played there.
///
/// It has the rules of the first game. In a game with no usual start, it is by default where that
/// game begins.
pub fn explore(
    listing: &Listing,
    arguments: &Arguments,
    question: &Question,
    control: &Control,
    on_fault: OnFault<'_>,
) -> Result<(Box<dyn Replay>, Openings), Error> {
    if arguments.files.is_empty() {
        return Err(Error::bad_input("openings", "give one or more files of games"));
    }
    let has_start = listing.required_position.is_none();
    let of_files = Arguments {
        options: arguments.options.clone().without(&listing.position_options),
        position: arguments.position.clone().filter(|_| !has_start),
        selection: Selection { number: arguments.selection.number, ..Selection::default() },
        ..arguments.clone()
    };
    let (mut entries, player) = listing.open(&of_files)?.of_player(question.player.as_deref())?;
    let first = loop {
        match entries.next() {
            Some(Ok(entry)) => break entry,
            Some(Err(error)) => on_fault(error)?,
            None => return Err(Error::bad_input("openings", "no game could be read")),
        }
    };
    let record = first.replay.record();
    let start = arguments.position.clone().or(record.position.filter(|_| !has_start));
    let given = |options: Options, name: &str| options.with(name, arguments.options.text(name));
    let names = listing.position_options.iter().map(|it| it.name.as_str());
    let asked = Arguments {
        options: names.fold(record.options.clone(), given),
        position: start.clone(),
        selection: Selection { number: None, ..arguments.selection.clone() },
        ..Arguments::default()
    };
    let position = match listing.open(&asked)? {
        Input::One(entry) => entry.replay,
        Input::Many(mut entries) => entries.only("openings")?.replay,
    };
    let mut tally = Tally::new(&*position, player, question.against);
    if let Some(path) = &question.names {
        let mut options = record.options;
        options.encoding = arguments.options.encoding;
        let (position, files) = (start.filter(|_| !has_start), vec![path.clone()]);
        let lines = listing.open(&Arguments { options, position, files, ..Arguments::default() });
        tally.name(lines.map_err(|it| it.blaming(|_| "names".into()))?.into_entries(), on_fault)?;
    }
    tally.add(&first);
    tally.add_all(entries, control, on_fault)?;
    Ok((position, tally.finish()))
}

/// What `games` played in `position`. Their bad records are left out.
pub fn count(
    position: &dyn Replay,
    games: Input,
    player: Option<&str>,
    control: &Control,
) -> Result<Openings, Error> {
    let (entries, player) = games.of_player(player)?;
    let mut tally = Tally::new(position, player, false);
    tally.add_all(entries, control, &mut |_| Ok(()))?;
    Ok(tally.finish())
}

impl Input {
    /// All the games, or those of the `player`, whose whole name comes with them.
    pub fn of_player(
        self,
        player: Option<&str>,
    ) -> Result<(season::Entries, Option<String>), Error> {
        let Some(player) = player else { return Ok((self.into_entries(), None)) };
        Games::of(player, self.into_entries()).map(|games| (games.entries, Some(games.name)))
    }

    fn into_entries(self) -> season::Entries {
        match self {
            Self::One(entry) => Box::new(std::iter::once(Ok(entry))),
            Self::Many(entries) => Box::new(entries),
        }
    }
}

/// The count so far, in memory that does not grow with the games.
struct Tally {
    fork: Box<dyn Fork>,
    against: bool,
    totals: Openings,
    /// For each way, how often each of its moves was played on a board that stood the same way round.
    spellings: Vec<BTreeMap<String, u64>>,
}

impl Tally {
    fn new(position: &dyn Replay, player: Option<String>, against: bool) -> Self {
        let fork = position.fork();
        let (moves, ways) = (Continuation::default(), fork.ways().len());
        let totals = Openings { player, moves: vec![moves; ways], ..Openings::default() };
        Self { fork, against, totals, spellings: vec![BTreeMap::new(); ways] }
    }

    /// Of two lines that end alike, the first gives the name.
    fn name(&mut self, lines: season::Entries, on_fault: OnFault<'_>) -> Result<(), Error> {
        let mut has_names = false;
        for line in lines {
            let Some(line) = line.map(Some).or_else(|it| on_fault(it).map(|()| None))? else {
                continue;
            };
            let Some(name) = line.heading.name else { continue };
            has_names = true;
            let (is_here, way) = self.fork.place_of(&*line.replay);
            let of_way = way.map(|way| &mut self.totals.moves[way].name);
            for place in is_here.then_some(&mut self.totals.name).into_iter().chain(of_way) {
                place.get_or_insert_with(|| name.clone());
            }
        }
        let cause = "it names no line; write each as its moves, and then its name";
        if has_names { Ok(()) } else { Err(Error::bad_input("names", cause)) }
    }

    fn add_all(
        &mut self,
        entries: season::Entries,
        control: &Control,
        on_fault: OnFault<'_>,
    ) -> Result<(), Error> {
        for entry in entries {
            if control.is_cancelled() {
                return Err(bestmove_solver_core::Error::Cancelled.into());
            }
            entry.map(|entry| self.add(&entry)).or_else(&mut *on_fault)?;
        }
        Ok(())
    }

    fn add(&mut self, entry: &Entry) {
        if !self.fork.serves(&*entry.replay) {
            return self.totals.other_rules += 1;
        }
        self.totals.games += 1;
        let Some(passage) = self.fork.passage(&*entry.replay) else { return };
        let Some(way) = passage.way else { return };
        let wanted = if self.against { passage.side.opponent() } else { passage.side };
        if self.totals.player.as_ref().is_some_and(|it| season::side_of(it, entry) != Some(wanted))
        {
            return;
        }
        let it = &mut self.totals.moves[way];
        it.games += 1;
        match (entry.outcome(), passage.side) {
            (None, _) => {}
            (Some(Outcome::Draw), _) => it.draws += 1,
            (Some(Outcome::Win), Side::First) | (Some(Outcome::Loss), Side::Second) => it.wins += 1,
            _ => it.losses += 1,
        }
        if let Some(mv) = passage.mv {
            *self.spellings[way].entry(mv).or_default() += 1;
        }
    }

    /// Of moves that mirror each other, the one that people play stands for them all.
    fn finish(mut self) -> Openings {
        let ways = self.fork.ways().iter().zip(&self.spellings);
        for (it, (moves, spellings)) in self.totals.moves.iter_mut().zip(ways) {
            it.mirrors.clone_from(moves);
            let usual = (0..moves.len()).min_by_key(|&at| Reverse(spellings.get(&moves[at])));
            it.mv = it.mirrors.remove(usual.unwrap_or(0));
        }
        self.totals.moves.retain(|it| it.games > 0);
        self.totals.moves.sort_by_key(|it| Reverse(it.games));
        self.totals
    }
}
