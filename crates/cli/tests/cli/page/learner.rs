//! The learner's tab.

use super::browser::play_out;
use super::chromium::Chromium;
use super::server::Server;

#[test]
fn the_learner_is_trained_and_played_until_quit() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::display("-900 --seed 1");
    page.visit(&server, "learner");
    let dots = page.texts("#curve .dot").len();
    let clicks = "[10000, ...Array(8).fill(1000)]
        .forEach(games => document.querySelector(`[data-games='${games}']`).click())";
    page.evaluate(clicks);
    page.wait_for("#training-count", "of 18,000 games");
    page.click("#tabs [href^='#nim']");
    page.wait_for("#position", "3 4 5");
    page.click("#tabs [href^='#learner']");
    page.wait_for("#results dd", "^18,900$");
    assert!(page.texts("#curve .dot").len() > dots);
    let label_is_above_its_level =
        "(line => line.nextSibling.getAttribute('y') < line.getBBox().y)(
        document.querySelector('#curve .level'))";
    assert_eq!(page.evaluate(label_is_above_its_level), true);

    page.click("#learner-board .open[data-spot=a1]");
    let reason = page.wait_for("#learner-hint", "^It chose");
    let reply = page.evaluate("document.querySelector('.spot:has(.small)').dataset.spot");
    let mut ratings = page.texts("#learner-board .rating");
    ratings.sort();
    ratings.dedup();
    let [.., next, best] = &ratings[..] else { panic!("all are rated {ratings:?}") };
    assert_eq!(page.texts("#learner-board .rating.small"), [best.as_str()]);
    let why = format!("{} for the highest rating, {best}, against {next}", reply.as_str().unwrap());
    assert!(reason.contains(&why), "{reason}");

    let shown = || page.texts("#learner-board .square-record, #learner .status p");
    let is_the_same_after_a_reload = || {
        let before = shown();
        page.reload();
        page.wait_for("#learner-legend", "its rating");
        assert_eq!(shown(), before);
        before
    };
    let chosen_by = is_the_same_after_a_reload();
    // These batches get no further than the queue, until the page is loaded again.
    page.evaluate("void (fetch = () => new Promise(() => {}))");
    page.click("[data-games='1000']");
    page.click("[data-games='100']");
    page.reload();
    page.wait_for("#results dd", "^20,000$");
    page.wait_for("#learner-hint", "trained since");
    assert_ne!(is_the_same_after_a_reload(), chosen_by);
    assert_eq!(page.texts("#learner-board .open").len(), 7);
    play_out(&page, "#learner-status", "#learner-board .open");
    page.assert_no_errors();

    page.click("#quit");
    page.wait_for("dialog[open] #quit-warning", "not saved, and will forget 20,00");
    page.click("#quit-no");
    page.click("#learner-new");
    page.wait_for("#learner-status", "Your move");
    page.click("#quit");
    page.click("#quit-yes");
    page.wait_for("main:not([hidden]) h2", "The server has stopped");
    let report = server.end().exits(0).stdout;
    assert!(
        report.contains("Results of 20,000 games") && report.contains("Against you"),
        "{report}"
    );
}
