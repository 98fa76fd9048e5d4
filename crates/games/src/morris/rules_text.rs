//! Makes strict TOML of a rules file as people type it, with each line where it was.

use bestmove_records::text::uncommented;

/// Drops the title, the comments and what ends a statement in other languages, and puts the keys
/// in small letters.
pub(super) fn tidy(text: &str, keys: &[&str]) -> String {
    let mut is_in_title = true;
    let tidy_line = |line: &str| {
        let content = uncommented(line);
        // No name may hold a comment mark, and the message for one that does should say so.
        let is_in_name = content.matches('"').count() % 2 == 1;
        let line = if is_in_name { line } else { content }.trim_end_matches([' ', '\t', ';']);
        is_in_title = is_in_title && is_prose(line, keys);
        match line.split_once('=') {
            _ if is_in_title || line.starts_with("```") => String::new(),
            Some((key, value)) => format!("{}={value}", key.to_ascii_lowercase()),
            None => line.to_owned(),
        }
    };
    text.lines().map(tidy_line).collect::<Vec<_>>().join("\n")
}

/// A line with one of the `keys` and a value is a setting, even if its `=` is missing.
fn is_prose(line: &str, keys: &[&str]) -> bool {
    let line = line.trim_start_matches([' ', '\t', '"', '\'']);
    let is_in_key = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '_';
    let (word, rest) = line.split_at(line.find(|symbol| !is_in_key(symbol)).unwrap_or(line.len()));
    let is_assignment =
        !word.is_empty() && rest.trim_start_matches([' ', '\t', '"', '\'']).starts_with('=');
    let is_key = keys.iter().any(|key| key.eq_ignore_ascii_case(word));
    let has_one_value = rest.trim_start_matches([' ', ':']).split_whitespace().count() <= 1;
    let has_list = line.contains("[\"") || line.contains("['");
    !(is_assignment || has_list || (is_key && has_one_value))
}

#[cfg(test)]
mod tests {
    use crate::morris::Morris;

    const CLEAN: &str = include_str!("tests/version-1.toml");

    fn read(text: &str) -> Result<String, String> {
        Morris::from_rules(text).map(|game| format!("{game:?}")).map_err(|error| error.to_string())
    }

    #[test]
    fn the_way_a_file_is_typed_makes_no_difference() {
        let without_first_line = &CLEAN[CLEAN.find('\n').unwrap()..];
        for variant in [
            format!("Lines of three (3 = a win){without_first_line}"),
            format!("=== Morris 1980 [draft] ==={without_first_line}"),
            format!("```toml{without_first_line}```"),
            CLEAN.replace("pieces", "PIECES").replace("\"passes\"", "“Passes”"),
            CLEAN.replace('\n', "; % mine\r"),
            CLEAN.replace('\n', "\t// mine\n"),
        ] {
            assert_eq!(read(&variant), Ok(read(CLEAN).unwrap()), "{variant}");
        }
    }

    #[test]
    fn a_damaged_setting_is_no_title() {
        for damaged in ["blocked: passes", "FLY_AT 3", "flyat = 3", "barred [\"p2\"]"] {
            let error = read(&format!("My rules\n{damaged}\n{CLEAN}")).unwrap_err();
            assert!(error.starts_with("line 2: "), "{error}");
        }
        assert!(read(&format!("{CLEAN}The end")).is_err());
    }
}
