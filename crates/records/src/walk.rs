//! Goes through a text, and hands each record to the reader of its format.

use bestmove_solver_core::NotationError;

use crate::csv::{self, Head, Table};
use crate::cursor::{Cursor, content};
use crate::dialect::Looks;
use crate::draft::Draft;
use crate::ending::tells_ending;
use crate::error::{Place, ReadError, excerpt, explain};
use crate::format::{Format, Reading};
use crate::movetext::{Shape, unlisted};
use crate::pgn::{self, Game, Style};
use crate::prose::{self, Field, is_prose};
use crate::tag_pair::opens_tag;
use crate::tags::Role;
use crate::text::{ADVICE, Line};
use crate::{json, sgf};

/// So many plain lines are kept, to tell whether a bad one goes on with their game.
const MOST_RUN_LINES: usize = 64;

pub(crate) struct Walk<'a> {
    cursor: Cursor<'a>,
    reading: Reading,
    /// The name of the rules that the user chose.
    chosen: Option<String>,
    /// No record has come yet, good or bad.
    is_in_title: bool,
    /// An app has shared a game here, so any prose is the rest of its message.
    is_message: bool,
    /// A line that starts with a semicolon is then a comment.
    is_in_pgn: bool,
    table: Option<Table>,
    is_after_blank: bool,
    /// The fields that name rules, which hold for every game below them.
    rules: Vec<(Role, String, String)>,
    /// The line of the first field that names a player or a result of the next game.
    above: Option<usize>,
    /// The last game was answered before the line below it had come.
    was_hasty: bool,
    /// The last plain games, with no gap among them, and whether the last record is one of them.
    run: Vec<Line>,
    is_in_run: bool,
    /// Where the last record starts.
    pub(crate) place: Place,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(cursor: Cursor<'a>, reading: Reading, chosen: Option<String>) -> Self {
        Self {
            cursor,
            reading,
            chosen,
            is_in_title: true,
            is_message: false,
            is_in_pgn: reading.format == Some(Format::Pgn),
            table: None,
            is_after_blank: false,
            rules: Vec::new(),
            above: None,
            was_hasty: false,
            run: Vec::new(),
            is_in_run: false,
            place: Place::Line(1),
        }
    }

    /// Reads the next record into `draft`, which is empty.
    pub(crate) fn next(
        &mut self,
        draft: &mut Draft,
        looks: &dyn Looks,
    ) -> Option<Result<(), ReadError>> {
        draft.trusts_rules = self.reading.trusts_rules;
        self.rules
            .iter()
            .for_each(|(role, name, value)| draft.set(*role, name, value, looks.moves()));
        (self.above, self.is_in_run) = (None, false);
        loop {
            let line = match self.cursor.next_line() {
                Some(Ok(line)) => line,
                Some(Err(error)) => return Some(Err(explain(error))),
                None => {
                    return Some(Err(Place::Line(self.above.take()?)
                        .error("no game follows this; put it above its game")));
                }
            };
            let (number, text) = (line.number, line.text.trim_ascii_start());
            // A spreadsheet pads an empty row.
            if text.bytes().all(|byte| b" \t,;\"".contains(&byte)) {
                (self.is_after_blank, self.was_hasty) = (true, false);
                continue;
            }
            let is_control = |c: &char| c.is_control() && !c.is_whitespace() && *c != '\x1B';
            if self.is_in_title && text.chars().filter(is_control).count() > 3 {
                self.cursor.close();
                return Some(Err(Place::Line(number)
                    .error("this is neither text nor WTHOR, so the rest is not read")));
            }
            self.place = Place::Line(number);
            let is_record = self.read(line, draft, looks);
            self.is_after_blank = false;
            self.is_in_title &= !is_record;
            match self.cursor.take_garbled() {
                Some(garbled) if !is_record && self.above.is_some() => {
                    draft.fail(format_args!("in line {garbled}, {ADVICE}"));
                }
                Some(garbled) => return Some(Err(Place::Line(garbled).error(ADVICE))),
                None if is_record => return Some(Ok(())),
                None => {}
            }
        }
    }

    /// The error of the last record. A plain line may be more of a game that was wrapped.
    pub(crate) fn refuse(&self, cause: NotationError, looks: &dyn Looks) -> ReadError {
        let joined = |from: usize| {
            self.run[from..].iter().flat_map(|it| [content(&it.text), " "]).collect::<String>()
        };
        let above = if self.is_in_run { self.run.len() - 1 } else { 0 };
        match (0..above).rfind(|&from| looks.is_game(&joined(from))) {
            Some(from) => self.place.error(format_args!(
                "{cause}; if this is more of the game in line {}, give --format pgn",
                self.run[from].number
            )),
            None => self.place.error(cause),
        }
    }

    /// Reads what starts in `line`, and says whether that is a record, good or bad.
    fn read(&mut self, line: Line, draft: &mut Draft, looks: &dyn Looks) -> bool {
        let (text, asked) = (line.text.trim(), self.reading.format);
        let may_be = |format| asked.is_none_or(|it| it == format);
        if (self.is_in_pgn && text.starts_with(';')) || is_comment(text, looks) {
            return false;
        } else if asked == Some(Format::Wthor) {
            self.cursor.close();
            draft.fail("WTHOR holds only games of Othello");
            return true;
        } else if let Some(table) = &self.table
            && !text.starts_with("(;")
            && !opens_tag(text)
            && let Some(row) = table.row(&line.text, &mut self.cursor, draft, looks)
        {
            table.read(row, draft, looks);
            // It may be the header of another sheet, in words that are not known.
            if self.is_after_blank && is_prose(text, looks) {
                self.table = None;
            }
            return true;
        }
        if may_be(Format::Json)
            && text.starts_with(['{', '['])
            && json::opens(text, &mut self.cursor)
        {
            return json::read(
                line,
                self.chosen.as_deref(),
                &mut self.cursor,
                draft,
                looks.moves(),
            );
        } else if may_be(Format::Pgn) && (opens_tag(text) || text.starts_with('{')) {
            self.is_in_pgn = true;
            let game = Game::open(&line.text, Style::Pgn, draft, looks);
            return game.finish(line.number, &mut self.cursor, draft);
        } else if (may_be(Format::Sgf) || may_be(Format::Ggf))
            && let Some(at) = sgf::tree_opening(&line.text)
        {
            let (before, game) = line.text.split_at(at);
            let is_junk =
                || is_prose(before, looks) && Field::parse(before.trim(), looks).is_none();
            // Servers put the number of games before them.
            if at == 0 || before.trim().parse::<u32>().is_ok() || is_junk() {
                sgf::read(line, at, &mut self.cursor, draft, looks.moves());
                return true;
            }
            self.cursor.unread_part(line.number, game);
            self.cursor.unread_part(line.number, before);
            return false;
        }
        if asked.is_none_or(|it| matches!(it, Format::Lines | Format::Pgn)) {
            return self.plain(line, None, draft, looks);
        }
        let is_csv = asked == Some(Format::Csv);
        if let Some(is_record) = is_csv.then(|| self.tabular(&line, draft, looks)).flatten() {
            return is_record;
        } else if is_prose(content(text), looks) {
            return self.prose(content(text), draft);
        }
        let format = format!("{:?}", asked.unwrap_or(Format::Lines)).to_uppercase();
        draft.fail(format_args!("'{}' is not {format}", excerpt(text)));
        true
    }

    /// Reads `line` as the header of a table or as a row without one, if it is either.
    fn tabular(&mut self, line: &Line, draft: &mut Draft, looks: &dyn Looks) -> Option<bool> {
        let is_asked = self.reading.format == Some(Format::Csv);
        match Table::open(&line.text, is_asked, &mut self.cursor, looks) {
            Some(Head::Table(table)) => self.table = Some(table),
            Some(Head::Unknown) if self.is_in_title || self.is_after_blank => self.table = None,
            Some(_) => {
                draft.fail(csv::NO_GAME);
                return Some(true);
            }
            None => return csv::bare_row(&line.text, is_asked, draft, looks).then_some(true),
        }
        self.is_in_title = false;
        Some(false)
    }

    /// Reads a line that has no format's marks. `style` is that of what follows a label or a name.
    fn plain(
        &mut self,
        mut line: Line,
        style: Option<Style>,
        draft: &mut Draft,
        looks: &dyn Looks,
    ) -> bool {
        // A game's own notation may hold what would start a comment.
        let (whole, text) = (line.text.trim(), content(&line.text));
        let text = if text.len() < whole.len() && looks.is_start(whole) { whole } else { text };
        if text.is_empty() && !whole.trim_start_matches('"').starts_with('#') {
            return false;
        } else if looks.read_own(text, &mut self.cursor, draft) {
            return draft.start.is_some() || draft.has_moves() || draft.is_faulty();
        } else if looks.is_start(text) && draft.start.is_none() {
            draft.set_start(text);
            return self.below(false, draft, looks);
        }
        if let Some(rest) = after_bullet(whole).filter(|_| !looks.has_start(text)) {
            line.text = rest.to_owned();
        } else if let Some(items) = unlisted(text).filter(|_| text.contains(['\'', '"'])) {
            line.text = items;
        }
        let is_cut = self.reading.format != Some(Format::Lines)
            && pgn::join_cut_moves(&mut line, &mut self.cursor, looks);
        let how = match self.reading.format {
            Some(Format::Pgn) => Style::Pgn,
            Some(_) => Style::Line,
            None if is_cut && !line.text.starts_with(|c: char| c.is_ascii_digit()) => {
                Style::Wrapped
            }
            None => style.unwrap_or(Style::Sheet),
        };
        let untouched = draft.clone();
        let mut game = Game::open(&line.text, how, draft, looks);
        let is_game = draft.has_moves()
            && line.text.contains(char::is_alphanumeric)
            && draft.is_faulty() == untouched.is_faulty()
            && (game.is_clean() || looks.is_legal(draft));
        if !is_game {
            *draft = untouched;
            if let Some(is_record) = self.worded(&line, style, draft, looks) {
                return is_record;
            }
            game = Game::open(&line.text, how, draft, looks);
        }
        let moves = draft.len();
        game.finish(line.number, &mut self.cursor, draft);
        if !draft.has_moves() {
            draft.fail(format_args!("'{}' is no board and no game", excerpt(line.text.trim())));
        }
        self.is_in_run = self.reading.format.is_none() && draft.len() == moves;
        if self.run.len() == MOST_RUN_LINES
            || self.run.last().is_some_and(|it| it.number + 1 != line.number)
        {
            self.run.clear();
        }
        self.run.push(line);
        self.below(false, draft, looks)
    }

    /// Reads a line that has more than moves. `None` leaves it to be refused as a game.
    fn worded(
        &mut self,
        line: &Line,
        style: Option<Style>,
        draft: &mut Draft,
        looks: &dyn Looks,
    ) -> Option<bool> {
        let (whole, mut text) = (line.text.trim(), content(&line.text));
        let part = |text: &str| Line { number: line.number, text: text.to_owned() };
        if style.is_none()
            && self.reading.format.is_none()
            && let Some(is_record) = self.tabular(line, draft, looks)
        {
            return Some(is_record);
        }
        // In `Round #1: f5d6`, nothing that stands before the mark could have a comment.
        if is_prose(text, looks)
            && !is_prose(whole, looks)
            && Field::parse(text, looks)
                .is_none_or(|it| it.value.is_empty() || it.role == Role::Label)
        {
            text = whole;
        }
        if let Some((start, moves)) = text.split_once(" moves ").filter(|it| looks.has_start(it.0))
        {
            draft.set_start(start.trim_start_matches("position ").trim_start_matches("fen "));
            draft.add_moves(moves, looks.moves());
            return Some(true);
        }
        let field = Field::parse(text, looks).filter(|_| style.is_none());
        match field {
            Some(Field { role: Role::Moves, value, .. }) if value.parse::<u32>().is_err() => {
                self.is_message = true;
                let next = || self.cursor.next_if(|next| Some(next.to_owned()));
                let value = Some(value.to_owned()).filter(|it| !it.is_empty()).or_else(next)?;
                return Some(self.plain(part(&value), Some(Style::Wrapped), draft, looks));
            }
            Some(Field { role: Role::Position, value, .. }) if looks.has_start(value) => {
                draft.set_start(value);
                return Some(self.below(true, draft, looks));
            }
            Some(field) => return Some(self.field(field, line.number, draft, looks)),
            None => {}
        }
        if let Some(rest) =
            text.strip_prefix('#').filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))
        {
            return Some(self.plain(part(rest), Some(Style::Line), draft, looks));
        } else if (draft.heading.name.is_none() || style.is_none())
            && let Some((record, name)) = prose::split_name(text, looks)
        {
            match Field::parse(name, looks) {
                Some(it) if matches!(it.role, Role::Rule | Role::Komi) => {
                    it.apply(draft, looks.moves())
                }
                _ => draft.set_tag("", name, Role::Name),
            }
            return Some(self.plain(part(record), style.or(Some(Style::Sheet)), draft, looks));
        }
        // The name of a web page may look like moves.
        let is_link = || {
            text.contains("://")
                && !text.rsplit(['/', '=', '#']).any(|it| looks.is_game(it))
                && is_prose(content(whole), looks)
        };
        if style.is_none() && (is_prose(text, looks) || is_link()) {
            return Some(self.prose(text, draft));
        } else if looks.has_start(text) {
            draft.set_start(text);
        } else if prose::has_properties(text) {
            draft.fail("this is SGF or GGF, but the (; that opens a game is missing");
        } else if text.len() > content(whole).len() {
            draft.fail(format_args!("'{}' is no game, and a title holds no moves", excerpt(text)));
        } else {
            return None;
        }
        Some(true)
    }

    /// Below the title, prose may be a record that is damaged past recognition.
    fn prose(&self, text: &str, draft: &mut Draft) -> bool {
        let is_welcome =
            self.is_in_title || self.is_message || text.is_empty() || prose::has_score(text);
        if !is_welcome {
            draft.fail(format_args!(
                "'{}' is no board and no game; a comment starts with % or #",
                excerpt(text)
            ));
        }
        !is_welcome
    }

    /// Takes in a field that stands above its game. It says whether that is a fault.
    fn field(
        &mut self,
        field: Field<'_>,
        number: usize,
        draft: &mut Draft,
        looks: &dyn Looks,
    ) -> bool {
        let Field { role, name, value } = field;
        let is_own = matches!(role, Role::Player(_) | Role::Result);
        if self.was_hasty && (is_own || role.is_of_rules()) {
            draft.fail("this came after the game above it was answered; put a blank line between them, or give a file");
            return true;
        } else if role.is_of_rules() || role == Role::Label {
            self.rules.retain(|it| it.1 != name);
            self.rules.truncate(MOST_RUN_LINES);
            self.rules.push((role, name.to_owned(), value.to_owned()));
            // It takes the place of the same field further up.
            [&mut draft.kinds, &mut draft.sizes, &mut draft.settings]
                .into_iter()
                .for_each(|tags| tags.retain(|it| it.name != name));
        }
        // A bare result is never that of the game below it, and a bare number is no name.
        let is_idle = name.is_empty()
            || matches!(role, Role::Moves | Role::Position)
            || (is_own && value.parse::<u8>().is_ok());
        if !is_idle {
            self.above = self
                .above
                .or((is_own || (role.is_of_rules() && !self.is_in_title)).then_some(number));
            field.apply(draft, looks.moves());
        }
        false
    }

    /// Takes in the fields right below a plain record, up to one that it has already. A start that
    /// `awaits_moves` takes a line of those too. It is a record in any case.
    fn below(&mut self, awaits_moves: bool, draft: &mut Draft, looks: &dyn Looks) -> bool {
        let (had_names, mut is_apart) = (draft.names != [None, None], false);
        let had_result = self.above.is_some() && !draft.results.is_empty();
        let mut blank = None;
        loop {
            self.was_hasty = !self.cursor.is_ready() && !had_names && !is_apart;
            let line = match self.cursor.is_ready().then(|| self.cursor.next_line()).flatten() {
                Some(Ok(line)) => line,
                other => break other.into_iter().for_each(|it| self.cursor.unread(it)),
            };
            if line.text.trim_ascii().is_empty() {
                (is_apart, blank) = (true, Some(line));
                continue;
            }
            let opens_game = looks.moves().move_length(&line.text).is_some()
                && line.text.starts_with(char::is_alphabetic);
            let text = if opens_game { line.text.as_str() } else { content(&line.text) };
            let field =
                (!opens_game && !looks.is_start(text)).then(|| Field::parse(text, looks)).flatten();
            let is_bare = !is_apart && !draft.has_moves();
            match field {
                Some(Field { role: Role::Moves, value, .. }) if is_bare && !value.is_empty() => {
                    return self.plain(
                        Line { text: value.to_owned(), ..line },
                        Some(Style::Wrapped),
                        draft,
                        looks,
                    );
                }
                None if is_bare && awaits_moves && Shape::of(text, looks.moves()).starts_well => {
                    return self.plain(line, Some(Style::Wrapped), draft, looks);
                }
                None if !is_apart
                    && had_names
                    && !opens_game
                    && tells_ending(text, &draft.names) =>
                {
                    draft.set_tag("", text, Role::Result)
                }
                Some(field) if field.name.is_empty() => {
                    draft.set_tag("", field.value, Role::Result)
                }
                Some(field @ Field { role, value, .. })
                    if !is_apart
                        && match role {
                            Role::Player(colour) => {
                                !had_names && draft.names[colour as usize].is_none()
                            }
                            Role::Result => !had_result,
                            Role::Name | Role::Event => {
                                self.above.is_none() && draft.names != [None, None]
                            }
                            _ => role == Role::Remark || (role.is_of_rules() && !had_names),
                        } =>
                {
                    if role.is_of_rules() {
                        self.field(field, line.number, draft, looks);
                    } else if value.parse::<u8>().is_err() {
                        field.apply(draft, looks.moves());
                    }
                }
                _ => {
                    if !is_apart
                        && !had_names
                        && draft.names != [None, None]
                        && !is_prose(text, looks)
                    {
                        let cause = "the names below it may be the next game's; put a blank line between the games";
                        draft.fail(cause);
                    }
                    break self.cursor.unread(Ok(line));
                }
            }
        }
        blank.into_iter().for_each(|line| self.cursor.unread(Ok(line)));
        true
    }
}

fn after_bullet(text: &str) -> Option<&str> {
    // The range has Unicode's shapes, symbols and dingbats.
    let symbol = text.strip_prefix(|it| matches!(it, '・' | '•' | '‣' | '※' | '■'..='➿'));
    symbol.or_else(|| ["- ", "* ", "> ", "· "].iter().find_map(|it| text.strip_prefix(it)))
}

/// Whether `text` is only a comment. A row may start with `#1`, or with an error such as `#N/A`.
fn is_comment(text: &str, looks: &dyn Looks) -> bool {
    let Some(rest) = text.strip_prefix('#') else {
        return (text.starts_with('%') || text.starts_with("//")) && !looks.is_start(text);
    };
    let (word, after) = rest.split_at(rest.find([' ', ':', ',', ';', '\t']).unwrap_or(rest.len()));
    let is_cell = after.starts_with([',', ';', '\t']);
    let is_error = word.starts_with(char::is_uppercase) && word.contains(['/', '!', '?']);
    let is_row = match word.parse::<u32>() {
        Ok(_) => is_cell || looks.is_game(after.trim_start_matches(':')),
        Err(_) => is_cell && (is_error || (word.is_empty() && !after.starts_with('\t'))),
    };
    !is_row && !looks.is_start(text)
}
