//! From the process's arguments to the command that they name.

mod arrange;
mod catalogue;
mod grammar;
mod links;
mod manual;
mod outputs;
mod sole;
mod usage;

use std::ffi::OsString;
use std::path::Path;

use arrange::Unknown;
use bestmove_analysis::{Error, Listing};
use clap::{ArgMatches, Command, FromArgMatches};
use grammar::{GameFile, Program, Tool};

use crate::plugin::{Call, Registry};
use crate::serve;
use crate::system::status::Status;
use crate::verbs::SOLVE;

/// Help and usage errors come back as clap's errors.
pub(crate) fn run(registry: &Registry, words: Vec<OsString>) -> anyhow::Result<Status> {
    if let (Some(listing), Some(name)) = (registry.sole_game(), words.first()) {
        let name = &name.to_string_lossy();
        let program = Program { name, registry: &registry.called(name), file: None };
        return sole::run(&program, listing, &words);
    }
    let mut words = links::expand(registry, words);
    let file = rules_file(registry, &words)?;
    if let Some(GameFile { word, .. }) = &file {
        words[1] = word.into();
    }
    let called = words.first().and_then(|path| Path::new(path).file_stem()?.to_str());
    let name = called.unwrap_or("bestmove");
    let program = Program { name, registry: &registry.called(name), file };
    let first = words.iter().skip(1).take(2).find(|word| *word != "help");
    let grammar = program.grammar(first.and_then(|word| word.to_str()))?;
    let arranged = |unknown| arrange::for_clap(&grammar, words.clone(), unknown);
    parse_and_run(&grammar, &arranged, &|matches| dispatch(&program, matches))
}

fn parse_and_run(
    grammar: &Command,
    arranged: &dyn Fn(Unknown) -> Vec<OsString>,
    run: &dyn Fn(&ArgMatches) -> anyhow::Result<Status>,
) -> anyhow::Result<Status> {
    let (lenient, strict) = (arranged(Unknown::IsPosition), arranged(Unknown::IsOption));
    // Only the game can tell `--xo-xo-xo` from a mistyped option, so it gets the first try.
    let strict = (strict != lenient).then(|| grammar.clone().try_get_matches_from(strict).err());
    let unknown_option = strict.flatten();
    let matches = match grammar.clone().try_get_matches_from(lenient) {
        Ok(matches) => matches,
        Err(error) => {
            let error = unknown_option.filter(|_| error.use_stderr()).unwrap_or(error);
            return Err(usage::refusal(error));
        }
    };
    match (run(&matches), unknown_option) {
        (Err(error), Some(unknown)) if blames_position(&error) => Err(usage::refusal(unknown)),
        (result, _) => result,
    }
}

/// The game of the file that stands where a game's name would. Its options depend on the file, so
/// that is read before the rest of the command line is.
fn rules_file(registry: &Registry, words: &[OsString]) -> Result<Option<GameFile>, Error> {
    let path = words.get(1).map(Path::new).filter(|word| registry.is_rules_path(word));
    let Some(path) = path else { return Ok(None) };
    let options: Vec<_> = words.iter().skip(2).map(|word| word.to_string_lossy()).collect();
    let options = options.iter().flat_map(|word| word.splitn(2, '='));
    let label = options.clone().zip(options.skip(1)).filter(|&(it, _)| it == "--encoding").last();
    let encoding = label.map(|(_, label)| label.parse()).transpose();
    let encoding = encoding.map_err(|why| Error::bad_input("--encoding", why))?;
    let listing = registry.load_file(path, encoding.unwrap_or_default())?;
    let word = Path::new(if path.to_string_lossy().starts_with('-') { "." } else { "" }).join(path);
    Ok(Some(GameFile { word: word.display().to_string(), path: path.to_owned(), listing }))
}

fn blames_position(error: &anyhow::Error) -> bool {
    let error = error.downcast_ref();
    matches!(error, Some(Error::BadInput { culprit, .. }) if culprit.starts_with("position"))
}

fn dispatch(program: &Program<'_>, matches: &ArgMatches) -> anyhow::Result<Status> {
    outputs::keep_apart(matches, program.file.as_ref().map(|file| &*file.path))?;
    match matches.subcommand().and_then(|(name, it)| Some((program.game(name)?, it))) {
        Some((listing, matches)) => run_verb(program, listing, matches),
        None => run_tool(program, matches),
    }
}

fn run_tool(program: &Program<'_>, matches: &ArgMatches) -> anyhow::Result<Status> {
    let registry = program.registry;
    match Tool::from_arg_matches(matches)? {
        Tool::Games(args) => args.run(registry),
        Tool::Serve(args) => serve::run(registry, &args),
        Tool::Check(args) => args.run(registry),
        Tool::Links(args) => links::run(registry, &args),
        Tool::Completions(args) => args.run(program.grammar_to_complete()?),
        Tool::Man(args) => args.run(program.grammar(None)?),
    }
}

fn run_verb(
    program: &Program<'_>,
    listing: &Listing,
    matches: &ArgMatches,
) -> anyhow::Result<Status> {
    let (name, matches) = matches.subcommand().unwrap_or((SOLVE.name, matches));
    let verb = program.verbs(listing).find(|verb| verb.name == name).unwrap_or(&SOLVE);
    (verb.run)(&Call { registry: program.registry, listing, matches })
}

#[cfg(test)]
mod tests {
    use bestmove_analysis::{Facts, Listing, OptionKind, Options, Playable, RuleOption};
    use bestmove_games::morris::Morris;
    use bestmove_games::nim::Nim;

    use super::*;
    use crate::plugin::Verb;

    #[derive(clap::Args)]
    struct Expectation {
        #[arg(long)]
        expect: String,
    }

    #[test]
    fn a_game_that_is_made_at_run_time_has_its_own_flags_and_verbs() {
        let rule_options = vec![RuleOption::text("stones", "").usual("2")];
        let facts = Facts { rule_options, ..Facts::named(&String::from("heap")) };
        let listing = Listing::new(facts, |it| Ok(Nim::new([it.number("stones", 1..=9)?])));
        // It takes the place of the verb that all games have.
        let verb = Verb::new::<Expectation>("perft", "", |call| {
            let subject = call.entry()?.replay.subject();
            let found = format!("{}:{}", subject.game, subject.position);
            let is_right = found == call.args::<Expectation>()?.expect;
            Ok(if is_right { Status::Answered } else { Status::Failed })
        });
        let registry = Registry::default().with_listing(listing);
        let registry = registry.with_verbs("heap", [verb.on_position(&[])]);
        let run = |line: &str| run(&registry, line.split(' ').map(Into::into).collect());
        assert_eq!(run("b heap perft --expect heap:2").unwrap(), Status::Answered);
        let line = "b heap perft --stones 7 --moves 0:3 --expect heap:4";
        assert_eq!(run(line).unwrap(), Status::Answered);
        assert_eq!(run("b heap perft --expect heap:3").unwrap(), Status::Failed);
        let refusal = run("b heap perft --stones 10 --expect x").unwrap_err().to_string();
        assert_eq!(refusal, "--stones: give a whole number from 1 to 9");
    }

    fn words(line: &str) -> Vec<OsString> {
        line.split(' ').map(Into::into).collect()
    }

    #[test]
    fn a_parser_gets_the_game_of_the_factory_under_the_usual_rules() {
        let mut facts = Morris::facts();
        facts.rule_options = vec![RuleOption::text("preset", "").usual("achi")];
        let make = |it: &Options| Ok(Morris::preset(it.text("preset").unwrap()).unwrap());
        let verb = Verb::new::<Expectation>("rules", "", |call| {
            let rules = call.entry()?.replay.subject().rules.to_string();
            assert_eq!(rules, call.args::<Expectation>()?.expect);
            Ok(Status::Answered)
        });
        let registry = Registry::default().with_listing(Listing::new(facts, make));
        let registry = registry.with_verbs("morris", [verb.on_position(&[])]);
        run(&registry, words("b morris rules --white a1 --expect achi")).unwrap();
    }

    #[test]
    fn a_refusal_spells_a_flag_as_it_is_typed() {
        let alias = RuleOption::new(OptionKind::Position, "all_piles", "");
        let facts = Facts { position_options: vec![alias], ..Nim::facts() };
        let registry = Registry::default().with_listing(Listing::new(facts, Nim::with_options));
        let refusal = run(&registry, words("b nim --all-piles x")).unwrap_err().to_string();
        assert!(refusal.starts_with("--all-piles 'x': "), "{refusal}");
    }

    #[test]
    fn a_program_may_be_named_as_its_game_is() {
        let registry = Registry::default().with::<Nim>();
        assert_eq!(links::expand(&registry, words("nim serve")), words("nim serve"));
        let registry = registry.with_links(["nim"]);
        assert_eq!(links::expand(&registry, words("nim 3")), words("bestmove nim 3"));
    }

    #[test]
    fn a_game_may_not_be_named_as_a_command_is() {
        let listing = Listing::new(Facts::named("serve"), Nim::with_options);
        let refusal = run(&Registry::default().with_listing(listing), words("b games"));
        assert!(refusal.unwrap_err().to_string().contains("named serve"));
    }

    #[test]
    #[should_panic = "before its verbs"]
    fn verbs_need_their_game() {
        Registry::default().with_verbs("nim", []);
    }
}
