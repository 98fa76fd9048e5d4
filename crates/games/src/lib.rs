//! The games that bestmove solves. Each is a cargo feature.
