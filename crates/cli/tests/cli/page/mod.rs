//! `bestmove serve` and `tictactoe learn -d`: the API, its guards, and the page in a real browser.

mod api;
mod browser;
mod chromium;
mod display;
mod guards;
mod server;
