//! A player's totals, for people.

use bestmove_analysis::Listing;
use bestmove_analysis::season::{Loss, Season, Slip};
use bestmove_analysis::words::count;

use super::text::comparison;
use crate::system::output::printable;
use crate::system::style::{FAINT, STRONG, paint};
use crate::text::entry::place;
use crate::text::picture::decorate;

pub(super) fn text(season: &Season, listing: &Listing) -> String {
    let Season { player, games, wins, losses, draws, .. } = season;
    let unfinished = match games - wins - losses - draws {
        0 => String::new(),
        rest => format!(", {rest} with no result"),
    };
    let (player, games) = (printable(player), count(*games as u64, "game"));
    let title = format!("{player}: {games}; {wins} won, {losses} lost, {draws} drawn{unfinished}");
    let mut lines = vec![paint(STRONG, title), String::new()];

    let unit = format!("{}s lost", listing.unit().unwrap_or("point"));
    lines.push(paint(
        STRONG,
        format_args!(
            "{unit:12} {:>7} {:>6} {:>7}   {:>9} {:>6} {:>7}",
            "proved", "moves", "a move", "estimated", "moves", "a move"
        ),
    ));
    lines.extend(season.phases.iter().map(|it| row(&it.phase, it.loss)));
    lines.push(row("in all", season.loss));

    lines.push(String::new());
    lines.push(paint(
        STRONG,
        format_args!("Thrown away: {}", count(season.thrown_away.len() as u64, "game")),
    ));
    lines.extend(season.thrown_away.iter().map(|it| format!("  {}", words(it, listing))));

    for (is_exact, title) in [(true, "Worst proved moves"), (false, "Worst moves by estimate")] {
        let worst: Vec<_> =
            season.worst_moves.iter().filter(|it| it.reviewed.exact == is_exact).collect();
        if !worst.is_empty() {
            lines.extend([String::new(), paint(STRONG, title)]);
        }
        for it in worst {
            let position = paint(FAINT, &it.reviewed.position);
            lines.push(format!(
                "\n  {}\n{}\n  {position}",
                words(it, listing),
                decorate(&it.picture, listing.pieces)
            ));
        }
    }
    lines.join("\n")
}

fn row(name: &str, loss: Loss) -> String {
    let cells = |mark: &str, loss: i64, moves: usize| match moves {
        0 => ["-", "0", "-"].map(String::from),
        _ => [
            format!("{mark}{loss}"),
            moves.to_string(),
            format!("{mark}{:.2}", loss as f64 / moves as f64),
        ],
    };
    let [a, b, c] = cells("", loss.exact_loss, loss.exact_moves);
    let [d, e, f] = cells("~", loss.estimated_loss, loss.estimated_moves);
    format!("{name:12} {a:>7} {b:>6} {c:>7}   {d:>9} {e:>6} {f:>7}")
}

fn words(slip: &Slip, listing: &Listing) -> String {
    let (it, opponent) = (&slip.reviewed, printable(&slip.opponent));
    let game = place(&slip.origin).map_or(String::new(), |place| format!(" ({place})"));
    let (number, comparison) = (it.number.unwrap_or_default(), comparison(it, listing.unit()));
    format!("Against {opponent}{game}, move {number}: {} {comparison}", it.played)
}
