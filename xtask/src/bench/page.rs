//! The page's server, through its API: how soon a move is answered, and how it bears a crowd.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::process::{Bestmove, measure};
use super::row::{Row, Table};
use super::size::Size;

/// Memory counts as level if its peak in the last half is within this of that in the first.
const MOST_GROWTH: f64 = 1.1;

/// A game's start, which is its hardest position, and the score there.
struct Case {
    name: &'static str,
    record: Value,
    score: i64,
}

fn cases() -> [Case; 6] {
    let case = |name, record, score| Case { name, record, score };
    [
        case("takeaway 21", json!({"game": "takeaway", "position": "21"}), -1),
        case("nim 3 4 5", json!({"game": "nim", "position": "3 4 5"}), 1),
        case("tictactoe", json!({"game": "tictactoe"}), 0),
        case("othello 4x4", json!({"game": "othello", "options": {"size": "4"}}), -10),
        case("morris nodiag", json!({"game": "morris"}), 1),
        case("morris achi", json!({"game": "morris", "options": {"rules": "achi"}}), 1),
    ]
}

pub(super) fn run(bestmove: &Bestmove, table: &mut Table) -> Result<()> {
    let server = Server::start(bestmove)?;
    for case in cases() {
        let times = (0..bestmove.size.pick(1, 101))
            .map(|_| server.answer_move(&case))
            .collect::<Result<_>>()?;
        let name = format!("page: a move in {}", case.name);
        table.add(&Row::of_part(&name, percentile(times, 50)))?;
    }
    crowd(&server, bestmove.size, table)
}

/// Every client plays all the games in turn and trains the learner, as fast as it is answered.
fn crowd(server: &Server, size: Size, table: &mut Table) -> Result<()> {
    let (crowd, seconds) = size.pick((3, 2), (50, 60));
    let end = Instant::now() + Duration::from_secs(seconds);
    let client = || -> Result<Vec<f64>> {
        let mut times = Vec::new();
        while Instant::now() < end {
            for case in cases() {
                times.push(server.answer_move(&case)?);
            }
            server.ask("learner/train", &json!({"games": 100}))?;
        }
        Ok(times)
    };
    let sample = |_| {
        thread::sleep(Duration::from_secs(1));
        server.resident_bytes()
    };
    let (memory, times) = thread::scope(|scope| {
        let clients: Vec<_> = (0..crowd).map(|_| scope.spawn(client)).collect();
        let memory: Result<Vec<_>> = (0..seconds).map(sample).collect();
        let times = clients.into_iter().map(|it| it.join().expect("a client does not panic"));
        (memory, times.collect::<Result<Vec<_>>>())
    });
    let (memory, times) = (memory?, times?.concat());
    let peak = |samples: &[u64]| samples.iter().copied().max().unwrap_or(0);
    let (first_half, last_half) = memory.split_at(memory.len() / 2);
    let (early, late) = (peak(first_half), peak(last_half));

    let name = format!("page: {crowd} clients, {} moves", times.len());
    for (rank, peak) in [(50, early), (99, late)] {
        let time = percentile(times.clone(), rank);
        table.add(&Row::of_part(&format!("{name}, p{rank}"), time).with_peak(peak))?;
    }
    // A small run ends before the server has warmed up.
    let is_level = size == Size::Small || late as f64 <= early as f64 * MOST_GROWTH;
    ensure!(is_level, "memory grew from {early} to {late} bytes");
    Ok(())
}

fn percentile(mut times: Vec<f64>, rank: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() * rank / 100]
}

struct Server {
    child: Child,
    url: String,
}

impl Server {
    fn start(bestmove: &Bestmove) -> Result<Self> {
        let child =
            bestmove.command().args(["serve", "--port", "0"]).stdout(Stdio::piped()).spawn()?;
        let mut server = Self { child, url: String::new() };
        let mut line = String::new();
        BufReader::new(server.child.stdout.as_mut().context("it was piped")?)
            .read_line(&mut line)?;
        let url = line.split(' ').find(|word| word.starts_with("http://"));
        server.url = url.context("the server printed no URL")?.to_owned();
        Ok(server)
    }

    fn ask(&self, path: &str, body: &Value) -> Result<Value> {
        let request = minreq::post(format!("{}api/{path}", self.url)).with_body(body.to_string());
        let response = request.send()?;
        ensure!(response.status_code == 200, "{path} {body}: {}", response.as_str()?);
        Ok(serde_json::from_slice(response.as_bytes())?)
    }

    /// The seconds for the three requests that the page makes for one move of the computer: the
    /// board, the proved reply, and the board after it.
    fn answer_move(&self, Case { name, record, score }: &Case) -> Result<f64> {
        let started = Instant::now();
        self.ask("position", record)?;
        let reply = self.ask("reply", record)?;
        let mut record = record.clone();
        record["moves"] = json!([reply["move"]]);
        self.ask("position", &record)?;
        let report = &reply["report"];
        ensure!(report["exact"] == true && report["score"] == *score, "{name}: {report}");
        Ok(started.elapsed().as_secs_f64())
    }

    fn resident_bytes(&self) -> Result<u64> {
        let pid = self.child.id().to_string();
        let (_, kibibytes) = measure(Command::new("ps").args(["-o", "rss=", "-p", &pid]))?;
        Ok(kibibytes.trim().parse::<u64>()? << 10)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and(self.child.wait());
    }
}
