//! Shell completions and the man page.

use crate::run::run;

#[test]
fn every_shell_learns_the_games_verbs_and_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        let script = run(&format!("completions {shell}")).exits(0).stdout;
        for word in ["takeaway", "referee", "last-wins"] {
            assert!(script.contains(word), "{shell}: {word}");
        }
    }
    assert!(run("completions tcsh").exits(2).stderr.contains("bash"));
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_an_option() {
    let script = r#"source <("$0" completions bash)
        COMP_WORDS=(bestmove nim play --mis); COMP_CWORD=3
        _bestmove bestmove --mis play; echo "${COMPREPLY[@]}""#;
    let mut bash = std::process::Command::new("bash");
    let output = bash.args(["-c", script, crate::run::BINARY]).output().unwrap();
    assert_eq!(crate::run::Run::from(output).exits(0).stdout, "--misere\n");
}

#[test]
fn the_man_page_has_every_verb_with_its_options_and_examples() {
    let page = run("man").exits(0).stdout;
    assert!(page.contains(".TH bestmove 1"));
    let section = page.split("\n.SH ").find(|it| it.starts_with("\"BESTMOVE NIM PLAY\"")).unwrap();
    for words in [r"\-\-computer\-first", "bestmove nim play 3 4 5"] {
        assert!(section.contains(words), "{words}: {section}");
    }
}
