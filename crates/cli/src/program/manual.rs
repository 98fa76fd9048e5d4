//! Shell completions and the man page, both made from the grammar of the command line.

use std::io;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::system::output;
use crate::system::status::Status;

const COMPLETIONS_HELP: &str = "\
Examples:
  bestmove completions bash > ~/.local/share/bash-completion/completions/bestmove
  bestmove completions zsh > ~/.zfunc/_bestmove
  bestmove completions fish > ~/.config/fish/completions/bestmove.fish";

const MAN_HELP: &str = "\
Examples:
  bestmove man | man -l -
  bestmove man > ~/.local/share/man/man1/bestmove.1";

#[derive(Debug, Args)]
#[command(after_help = COMPLETIONS_HELP)]
pub(crate) struct CompletionsArgs {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(Debug, Args)]
#[command(after_help = MAN_HELP)]
pub(crate) struct ManArgs {}

impl CompletionsArgs {
    pub(crate) fn run(&self, mut grammar: Command) -> anyhow::Result<Status> {
        let (name, mut script) = (grammar.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut grammar, name, &mut script);
        output::to_stdout(&String::from_utf8(script)?)?;
        Ok(Status::Answered)
    }
}

impl ManArgs {
    /// Prints one page, with a section for each command and verb.
    pub(crate) fn run(&self, grammar: Command) -> anyhow::Result<Status> {
        let mut grammar = grammar.propagate_version(false).disable_help_subcommand(true);
        grammar.build();
        let man = Man::new(grammar.clone());
        let mut page = rendered(|page| {
            man.render_title(page)?;
            man.render_name_section(page)?;
            man.render_synopsis_section(page)?;
            man.render_options_section(page)
        })?;
        page += &format!(".SH NOTES\n{}", notes(&grammar));
        add_sections(&grammar, &mut page)?;
        output::to_stdout(&page)?;
        Ok(Status::Answered)
    }
}

fn add_sections(parent: &Command, page: &mut String) -> anyhow::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let man = Man::new(command.clone());
        let parts = rendered(|parts| {
            man.render_description_section(parts)?;
            man.render_synopsis_section(parts)?;
            man.render_options_section(parts)
        })?;
        let title = command.get_bin_name().unwrap_or_default().to_uppercase();
        let parts = parts.replace(".SH DESCRIPTION\n", "").replace("\n.SH ", "\n.SS ");
        *page += &format!(".SH \"{title}\"\n{parts}.SS NOTES\n{}", notes(command));
        add_sections(command, page)?;
    }
    Ok(())
}

fn rendered(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> anyhow::Result<String> {
    let mut roff = Vec::new();
    render(&mut roff)?;
    Ok(String::from_utf8(roff)?)
}

/// The end of a command's help. Its indented lines, such as examples, stand as they are.
fn notes(command: &Command) -> String {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let line = |line: &str| {
        let text = line.replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq");
        match line.chars().next() {
            None => ".PP\n".to_owned(),
            Some(' ') => format!(".nf\n{text}\n.fi\n"),
            Some(_) => format!("\\&{text}\n"),
        }
    };
    help.lines().map(line).collect()
}
