//! The `bestmove` command.

fn main() -> std::process::ExitCode {
    bestmove::run(bestmove::Registry::built_in())
}
