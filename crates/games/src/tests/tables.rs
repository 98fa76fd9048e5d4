//! Tables, however their columns are laid out and whichever rows are bad.

use std::io::Cursor;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bestmove_records::dialect::{Dialect, Draft, Spelling};
use bestmove_records::{Record, Source};
use bestmove_solver_core::{Game, NotationError};

use super::saved::{assert_reads, mill, only, othello};
use crate::othello::records::Reader;
use crate::othello::{Othello, Rules};
use crate::records::Format;

const GAME: &str = "f5 d6 c3 d3";

#[test]
fn no_one_row_decides_where_the_moves_are() {
    for (table, expected) in [
        (
            "id,opening,game\n1,f5d6,\n2,f5d6,f5d6c3d3\n3,,f5f6e6",
            &["!no moves", GAME, "f5 f6 e6"][..],
        ),
        ("id,opening,game\n1,f5d6c3,f5\n2,f5d6,f5d6c3d3\n3,,f5f6e6", &["f5", GAME, "f5 f6 e6"]),
        ("id,opening moves,game\n1,f5d6,f5d6c3d3", &[GAME]),
        ("opening,moves\nf5d6,f5d6c3d3", &[GAME]),
        ("id,game,best line\n1,f5d6,c3d3c4", &["f5 d6"]),
        ("id,moves\n1,f5\n2,f5d6c3d3", &["f5", GAME]),
        ("Event,Winter league\nDate,March\nid,moves\n1,f5d6c3d3", &[GAME]),
    ] {
        assert_reads(&othello(table), expected, table);
    }
}

#[test]
fn a_cell_may_have_one_move_or_a_pair() {
    for table in [
        "id,move 1,move 2,move 3,move 4,result\n1,f5,d6,,,1-0\n2,f5,d6,c3,d3,0-1",
        "black;white;1;2;3;4\nAnn;Bob;f5;d6\nBob;Ann;f5;d6;c3;d3",
        "id,m1,m2,m3,m4\n1,f5,d6\n2,f5,d6,c3,d3",
        "black,moves,,,\nAnn,f5,d6,,\nBob,f5,d6,c3,d3",
        "move 4,move 3,move 2,move 1,black\n,,d6,f5,Ann\nd3,c3,d6,f5,Bob",
        "move 4,black,move 1,move 2,move 3\n,Ann,f5,d6,\nd3,Bob,f5,d6,c3",
        "black,move1,move2\nAnn,f5,d6\nBob,f5 d6,c3 d3",
        "Ann,Bob,f5,d6\nBob,Ann,f5,d6,c3,d3",
        "Ann,Bob,f5,d6\nf5,d6,c3,d3",
        "move1,move2,move3,move4\nf5,d6\nf5,d6,c3,d3",
    ] {
        assert_reads(&othello(table), &["f5 d6", GAME], table);
    }
    let mut asked = Reader::new(&b"f5,d6,c3"[..], Rules::Standard).format(Format::Csv);
    assert_eq!(asked.next().unwrap().unwrap().moves.len(), 3);
    assert_eq!(mill("nine", "white,moves,,\nAnn,d2,d6,b2"), ["d2 d6 b2"]);
}

#[test]
fn a_game_that_runs_downwards_is_never_cut_into_games() {
    for table in ["move,black,white\n1,f5,d6\n2,c3,d3", "ply,moves\n1,f5\n2,d6\n3,c3\n4,d3"] {
        assert_reads(&othello(table), &[GAME], table);
    }
    let table = "by,moves\nAnn,d2\nBob,d6\nAnn,b2";
    assert_reads(&mill("nine", table), &["!must hold a whole game"; 3], table);
}

#[test]
fn a_bad_first_row_is_named_and_costs_no_other() {
    for header in ["id,black,moves\n", "Winter league\nid,black,game\n", "Nr,Wer,Partie\n", ""] {
        for bad in ["1,Ann,", "1,Ann,forfeit", "1,Ann,z9f5d6", "1,Ann,f5f5", "1,Ann,\"f5d6"] {
            let table = format!("{header}{bad}\n2,Bob,f5d6c3d3\n3,Eve,f5d6");
            let place = format!("!line {}: ", header.lines().count() + 1);
            assert_reads(&othello(&table), &[&place, GAME, "f5 d6"], &table);
        }
    }
    for table in ["Ann,Bob,\nBob,Ann,f5d6c3d3", "Wer,Gegner,Partie\nAnn,Bob,none\nBob,Ann,f5d6c3d3"]
    {
        assert_reads(&othello(table), &["!line", GAME], table);
    }
}

#[test]
fn wordy_headings_give_the_names() {
    for header in [
        "blackPlayerId,blackPlayerName,whitePlayerId,whitePlayerName,tournamentName",
        "id,Black's name,round,White's name,Event name",
        "id,player_black_name,round,white_username,event",
    ] {
        let record = only(&format!("{header},transcript\n7,Ann,8,Bob,Open,f5d6"));
        assert_eq!(record.heading.players.unwrap(), ["Ann", "Bob"], "{header}");
        assert_eq!(record.heading.event.unwrap(), "Open");
    }
    let record = only("black name,white name,black,white,moves\nAnn,Bob,3,3,f5d6");
    assert_eq!(record.heading.players.unwrap(), ["Ann", "Bob"]);
}

#[test]
fn a_position_may_be_a_rank_and_a_board_is_never_dropped() {
    for rank in ["1", "12", "2nd", "=3", "3/12", "runner up", "n/a"] {
        let table = format!("position,board,start,moves\n{rank},4,2024/03/01 12:00,f5d6c3d3");
        assert_reads(&othello(&table), &[GAME], &table);
    }
    assert_eq!(mill("nine", "position,start,moves\n1,2024-03-01T12:00,d2 d6"), ["d2 d6"]);
    for heading in ["position", "board", "start"] {
        let table =
            format!("{heading},moves\n,f5d6c3d3\n-----OX--XO----- X,b1a1\n-----OX--XO---- X,b1");
        assert_reads(&othello(&table), &[GAME, "b1 a1", "!squares"], &table);
    }
}

#[test]
fn a_comma_in_a_name_makes_no_table() {
    assert_eq!(only("f5d6c3    Tiger, main line").heading.name.unwrap(), "Tiger, main line");
}

#[test]
fn a_spreadsheets_error_is_no_comment() {
    for header in ["rank,black,moves\n", ""] {
        let table = format!("{header}#N/A,Ann,f5d6\n# 2,Eve,f5f6\n#DIV/0!,Bob,f5d6c3d3");
        assert_reads(&othello(&table), &["f5 d6", GAME], &table);
    }
    assert_reads(&mill("nine", "white,m1,m2,m3,m4\nAnn,d2,d6,#REF!,b2"), &["!#REF!"], "a gap");
}

#[test]
fn what_is_out_of_place_in_a_cell_is_refused() {
    let found = mill("nine", "id,moves\n1,d2 d6 1-0 b2\n2,d2 d6 ] b2");
    assert_reads(&found, &["!'b2' follows the ending 1-0", "!a ] closes nothing"], "cells");
}

/// Othello's moves, with a count of the looks at them.
struct Counted<'a>(Othello, &'a AtomicUsize);

impl Spelling for Counted<'_> {
    fn move_length(&self, text: &str) -> Option<usize> {
        self.1.fetch_add(1, Relaxed);
        self.0.move_length(text)
    }
}

impl Dialect for Counted<'_> {
    type Game = Othello;

    fn spelling(&self) -> &dyn Spelling {
        self
    }

    fn is_position(&self, _: &str) -> bool {
        false
    }

    fn set_up(&self, _: &Draft) -> Result<Record<Othello>, NotationError> {
        Ok(Record::new(self.0, self.0.start()))
    }
}

#[test]
fn a_very_wide_table_costs_no_more_than_its_cells() {
    const COLUMNS: usize = 30_000;
    let row = format!("{}f5d6c3\n", "x,".repeat(COLUMNS));
    let table = format!("{}game\n{}", "n,".repeat(COLUMNS), row.repeat(120));
    let (mut bytes, looks) = (Cursor::new(table), AtomicUsize::new(0));
    let first = Source::new(&mut bytes).records(Counted(Othello::standard(), &looks)).next();
    assert_eq!(first.unwrap().unwrap().moves.len(), 3);
    let rows_held = bytes.position() as usize / row.len();
    assert!(rows_held < 8 && looks.into_inner() < 4 * rows_held * COLUMNS, "{rows_held}");
}
