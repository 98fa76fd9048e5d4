//! JSON: what `--json` prints, the games of Othello Quest, and objects with fields like PGN's tags.

use serde_json::Value;

use crate::cursor::Cursor;
use crate::dialect::Spelling;
use crate::draft::Draft;
use crate::ending::is_among;
use crate::tags::{Role, Tag, is_usual};
use crate::text::Line;

/// Whether `line` starts an object, or a list of them.
pub(crate) fn opens(line: &str, cursor: &mut Cursor<'_>) -> bool {
    let is_object = |text: &str| {
        let fields = text.strip_prefix('{').map(str::trim_start);
        fields.is_some_and(|it| it.starts_with('"') && it.contains("\":"))
    };
    match line {
        "{" => cursor.look_ahead(|next| Some(is_object(&format!("{{{next}")))) == Some(true),
        "[" => cursor.look_ahead(|next| Some(next.trim_start().starts_with('{'))) == Some(true),
        _ => is_object(line.strip_prefix('[').unwrap_or(line)),
    }
}

/// Reads the object that `line` starts. The objects of a list are put back, to be read in turn.
pub(crate) fn read(
    line: Line,
    chosen: Option<&str>,
    cursor: &mut Cursor<'_>,
    draft: &mut Draft,
    spelling: &dyn Spelling,
) -> bool {
    let mut text = line.text;
    let indent = text.len() - text.trim_start().len();
    let mut is_open = matches!(text.trim(), "{" | "[");
    while is_open && let Some(Ok(next)) = cursor.next_line() {
        is_open = !next.text.get(indent..).is_some_and(|it| it.starts_with(['}', ']']));
        if draft.keep(next.text.trim()) {
            text += next.text.trim();
        }
    }
    match serde_json::from_str(&text) {
        Ok(Value::Array(games)) => {
            games.iter().rev().for_each(|game| cursor.unread_part(line.number, &game.to_string()));
            return false;
        }
        Ok(mut game) => {
            if let Some((chosen, rules)) = chosen.zip(game["rules"].as_str()) {
                if rules == chosen {
                    game["rules"].take();
                } else if game["game"].is_string() && is_usual(rules) {
                    let tag = Tag { name: "rules".to_owned(), value: rules.to_owned() };
                    let refusal =
                        draft.refuse_rules(&tag, format_args!("the chosen ones are {chosen}"));
                    refusal.err().into_iter().for_each(|cause| draft.fail(cause));
                }
            }
            fields(&game, draft, spelling);
            if draft.start.is_none() && !draft.has_moves() {
                draft.fail("this JSON has no field \"position\", and no \"moves\"");
            }
        }
        Err(cause) => draft.fail(format_args!("this is not JSON: {cause}")),
    }
    true
}

fn fields(object: &Value, draft: &mut Draft, spelling: &dyn Spelling) {
    for (name, value) in object.as_object().into_iter().flatten() {
        let role = if matches!(name.as_str(), "game" | "gtype") {
            Some(Role::Kind)
        } else {
            Role::of_column(name)
        };
        let player = |it: &Value| it.get("name").unwrap_or(it).as_str().map(str::to_owned);
        match (role, value) {
            (_, Value::Array(players))
                if name == "players"
                    && let [first, second] = &players[..]
                    && players.iter().any(|it| player(it).is_some()) =>
            {
                draft.heading.players =
                    Some([first, second].map(|it| player(it).unwrap_or_else(|| "?".to_owned())));
            }
            (Some(Role::Moves), Value::Array(moves)) => {
                moves.iter().for_each(|it| item(it, draft, spelling))
            }
            (Some(role @ Role::Player(_)), _) => {
                draft.set(role, name, &player(value).unwrap_or_default(), spelling);
            }
            (_, Value::Object(_)) if is_among(name, "position options rules settings") => {
                fields(value, draft, spelling)
            }
            (Some(role), Value::String(text)) => draft.set(role, name, text, spelling),
            (Some(role), Value::Number(_) | Value::Bool(_))
                if role.is_of_rules() || role == Role::Position =>
            {
                draft.set(role, name, &value.to_string(), spelling);
            }
            (Some(Role::Position), Value::Array(_)) => draft.fail("a position must be a text"),
            _ => {}
        }
    }
}

/// One item in a list of moves.
fn item(item: &Value, draft: &mut Draft, spelling: &dyn Spelling) {
    // Those that `--all` lists have values, and were not played.
    if item.get("outcome").is_some() {
        return;
    }
    // Othello Quest ends a game with the like of `LOSE:RESIGN`, for the player to move.
    let status = item["s"].as_str().map(|it| format!("mover {}", it.replace(':', " ")));
    match item.get("m").or(item.get("move")).unwrap_or(item) {
        Value::String(word) if word == "-" => draft.push("pass", None),
        Value::String(word) => draft.add_moves(word, spelling),
        Value::Number(number) => draft.push(&number.to_string(), None),
        _ if status.is_some() => {}
        _ => draft.fail(format_args!("{} is no move", crate::error::excerpt(&item.to_string()))),
    }
    status.iter().for_each(|status| draft.set_tag("", status, Role::Result));
}
