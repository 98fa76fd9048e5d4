//! `bestmove serve` and `tictactoe learn -d`: the API, its guards, and the page in a real browser.

mod any_game;
mod api;
mod browser;
mod chromium;
mod display;
mod evidence;
mod files;
mod firefox;
mod guards;
mod installed;
mod learner;
mod messages;
mod model;
mod opponent;
mod rules_files;
mod server;
