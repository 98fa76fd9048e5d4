//! Whole Othello games: reading, writing and counting them, reviewing one, and checking a WTHOR file's scores.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bestmove_games::othello::records::{Record, at_empties};
use bestmove_games::othello::{Move, Othello, Side};
use bestmove_solver_core::{Game, Notation, Query};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use tempfile::NamedTempFile;

use super::process::{Bestmove, Cost, median, text};
use super::row::{Row, Table};
use super::size::Size;

/// What the peak may gain, by chance, on a file that is five times as long.
const MEMORY_SLACK: u64 = 2 << 20;
const PGN_TAGS: &str = r#"[Event "Club night"]
[Site "?"]
[Date "2026.01.01"]
[Round "1"]
[Black "black"]
[White "white"]
[Result "*"]
"#;

#[derive(Clone, Copy, Debug)]
enum Format {
    Transcripts,
    Wthor,
    Ggf,
    GgfOnOneLine,
    Pgn,
}

pub(super) fn run(bestmove: &Bestmove, seed: u64, table: &mut Table) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    // A file repeats its games, since making them all would take longer than reading them.
    let (count, different) = bestmove.size.pick((1000, 20), (100_000, 1000));
    let games = (0..different).map(|_| play(usize::MAX, &mut rng)).collect::<Result<Vec<_>>>()?;
    let mut row = |format, count| {
        let cost = read(bestmove, &games, format, count)?;
        table.add(&Row::of_process(&format!("read {count} games: {format:?}"), cost, None))?;
        anyhow::Ok(cost.peak_bytes)
    };
    for format in [Format::Transcripts, Format::Pgn, Format::GgfOnOneLine] {
        let (short, long) = (row(format, count)?, row(format, 5 * count)?);
        // A small file ends before the reader's buffers have filled.
        let is_level = bestmove.size == Size::Small || long < short + MEMORY_SLACK;
        ensure!(is_level, "{format:?}: the memory grew from {short} to {long} bytes");
    }
    row(Format::Wthor, count)?;
    row(Format::Ggf, count)?;
    export_and_count(bestmove, &games, count, table)?;

    let is_full =
        |game: &Result<Record>| !game.as_ref().is_ok_and(|it| it.game.empties(&it.end()) > 0);
    let full_games = std::iter::repeat_with(|| play(8, &mut rng)).filter(is_full);
    for (game, number) in full_games.take(bestmove.size.pick(1, 5)).zip(1..) {
        let cost = review(bestmove, &game?)?;
        let name = format!("review 60 moves, game {number} of seed {seed}");
        table.add(&Row::of_process(&name, cost, None))?;
    }
    Ok(())
}

/// Solves each game where the file says that its perfect play begins.
pub(super) fn wthor(bestmove: &Bestmove, file: &Path, table: &mut Table) -> Result<()> {
    const DEPTH_AT: usize = 14;
    let empties = std::fs::read(file)?.get(DEPTH_AT).context("it has no header")?.to_string();
    let path = text(file)?;
    let (cost, answers) = bestmove.run(&["othello", "--file", path, "--empties", &empties])?;
    let confirmed = answers.iter().filter(|answer| answer["as_expected"] == true).count();
    ensure!(confirmed == answers.len(), "only {confirmed} of {} scores match", answers.len());
    let nodes = answers.iter().filter_map(|answer| answer["nodes"].as_u64()).sum();
    let name = format!("{confirmed} games at {empties} empties");
    table.add(&Row::of_process(&name, cost, Some(nodes)))
}

/// So many random moves, and then a shallow search's for both sides.
fn play(random_moves: usize, rng: &mut ChaCha8Rng) -> Result<Record> {
    let game = Othello::standard();
    let (mut record, mut position) = (Record::new(game, game.start()), game.start());
    let (mut solver, query) = (game.solver(), Query::new().depth(4));
    loop {
        let mv = match record.moves.len() < random_moves {
            true => game.moves(&position).choose(rng),
            false => solver.analyse(&position, &query)?.best_move(),
        };
        let Some(mv) = mv else { return Ok(record) };
        record.moves.push(mv);
        position = game.play(&position, mv).into_state();
    }
}

fn transcript(record: &Record) -> String {
    record.moves.iter().filter(|&&mv| mv != Move::Pass).map(Move::to_string).collect()
}

impl Format {
    fn header(self, games: usize) -> Vec<u8> {
        match self {
            Self::Wthor => {
                [[20, 0, 1, 1], (games as u32).to_le_bytes(), [0; 4], [8, 0, 0, 0]].concat()
            }
            _ => Vec::new(),
        }
    }

    fn write(self, record: &Record) -> Vec<u8> {
        match self {
            Self::Transcripts => (transcript(record) + "\n").into(),
            Self::Wthor => {
                let text = transcript(record).into_bytes();
                let codes = text.chunks(2).map(|name| 10 * (name[1] - b'0') + name[0] - b'a' + 1);
                [0; 8].into_iter().chain(codes).chain([0; 60]).take(68).collect()
            }
            Self::GgfOnOneLine => Self::Ggf.write(record).trim_ascii_end().into(),
            Self::Pgn => {
                let moves = transcript(record);
                let pair = |(pair, number): (&[u8], usize)| {
                    let (first, second) = str::from_utf8(pair).unwrap_or_default().split_at(2);
                    format!(
                        "{number}. {first} {second}{}",
                        if number % 8 == 0 { '\n' } else { ' ' }
                    )
                };
                let moves: String = moves.as_bytes().chunks(4).zip(1..).map(pair).collect();
                format!("{PGN_TAGS}\n{moves}*\n\n").into()
            }
            Self::Ggf => {
                let board = record.game.format_position(&record.start).replace('X', "*");
                let moves = record.positions().zip(&record.moves).map(|(position, mv)| {
                    format!("{}[{mv}//1.25]", if position.to_move() == Side::X { 'B' } else { 'W' })
                });
                let moves: String = moves.collect();
                format!("(;GM[Othello]PB[black]PW[white]TI[15:00]TY[8]BO[8 {board}]{moves};)\n")
                    .into()
            }
        }
    }
}

/// Nothing large is held here, since Linux counts a parent's peak memory as its child's.
fn file_of(games: &[Record], format: Format, count: usize) -> Result<NamedTempFile> {
    let input = NamedTempFile::new()?;
    let mut file = BufWriter::new(input.as_file());
    file.write_all(&format.header(count))?;
    let written: Vec<_> = games.iter().map(|game| format.write(game)).collect();
    written.iter().cycle().take(count).try_for_each(|bytes| file.write_all(bytes))?;
    file.flush()?;
    drop(file);
    Ok(input)
}

/// Writes both formats, and counts the openings of what was written.
fn export_and_count(
    bestmove: &Bestmove,
    games: &[Record],
    count: usize,
    table: &mut Table,
) -> Result<()> {
    let (folder, mut peaks) = (tempfile::tempdir()?, Vec::new());
    for (count, format) in [(count, "pgn"), (count, "sgf"), (5 * count, "pgn")] {
        let (input, out) = (
            file_of(games, Format::Pgn, count)?,
            folder.path().join("games").with_extension(format),
        );
        let (export, _) =
            bestmove.run(&["othello", "export", text(input.path())?, "--out", text(&out)?])?;
        table.add(&Row::of_process(&format!("export {count} games: {format}"), export, None))?;
        let (openings, moves) =
            bestmove.run(&["othello", "openings", text(&out)?, "--moves", "f5"])?;
        let counted: u64 = moves.iter().filter_map(|it| it["games"].as_u64()).sum();
        ensure!(counted == count as u64, "{format}: {counted} of {count} games are counted");
        table.add(&Row::of_process(
            &format!("openings of {count} games: {format}"),
            openings,
            None,
        ))?;
        peaks.push(export.peak_bytes.max(openings.peak_bytes));
    }
    let is_level = bestmove.size == Size::Small || peaks[2] < peaks[0] + MEMORY_SLACK;
    ensure!(is_level, "the memory grew from {} to {} bytes", peaks[0], peaks[2]);
    Ok(())
}

fn read(bestmove: &Bestmove, games: &[Record], format: Format, count: usize) -> Result<Cost> {
    let (input, output) = (file_of(games, format, count)?, NamedTempFile::new()?);
    let path = text(input.path())?;
    let run = |_| bestmove.run_into(&["othello", "--file", path], File::create(&output)?);
    let costs = (0..bestmove.size.pick(1, 3)).map(run).collect::<Result<_>>()?;
    let ends: Vec<_> = games.iter().map(|it| it.game.format_position(&it.end())).collect();
    let mut answers = 0;
    for (line, end) in BufReader::new(File::open(&output)?).lines().zip(ends.iter().cycle()) {
        answers += 1;
        ensure!(line?.contains(end), "{format:?}: game {answers} ends in another position");
    }
    ensure!(answers == count, "{format:?}: {answers} answers for {count} games");
    median(costs).context("it ran at least once")
}

/// The proved losses must add up from a fresh solve of the endgame to the game's result.
fn review(bestmove: &Bestmove, record: &Record) -> Result<Cost> {
    let exact_empties: usize = bestmove.size.pick(12, 22);
    let command =
        format!("othello review {} --empties {exact_empties} --threads 2", transcript(record));
    let depth = bestmove.size.pick(&["--depth", "2"][..], &[]).iter().copied();
    let (cost, reviews) = bestmove.run(&command.split(' ').chain(depth).collect::<Vec<_>>())?;
    let review = reviews.first().context("there is no review")?;
    let moves = review["moves"].as_array().context("the review has no moves")?;
    let proved = moves.iter().filter(|it| it["exact"] == true && it["move"] != "pass").count();
    ensure!(
        moves.len() == record.moves.len() && proved == exact_empties,
        "{proved} moves are proved"
    );

    let endgame = at_empties(record, exact_empties as u32).context("the game is too short")?;
    let score = record.game.solver().threads(0).solve(&endgame)?.score.context("it has a score")?;
    let for_x = i64::from(if endgame.to_move() == Side::X { score } else { -score });
    let loss = |side: usize| review["players"][side]["exact_loss"].as_i64().unwrap_or(0);
    ensure!(review["result"] == for_x - loss(0) + loss(1), "the losses do not add up");
    Ok(cost)
}
