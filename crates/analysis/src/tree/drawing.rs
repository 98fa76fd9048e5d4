//! A tree as text, as Graphviz DOT and as SVG.

use std::fmt::Write;

use super::Tree;
use crate::words::markup;

/// The size of a letter in the SVG, the gaps between its boxes, and the room inside them.
const LETTER: (f32, f32) = (7.3, 14.0);
const GAP: (f32, f32) = (14.0, 52.0);
const PADDING: f32 = 7.0;
/// The size of a sample in the legend, and the height of its row.
const SAMPLE: (f32, f32) = (26.0, 13.0);
const LEGEND_ROW: f32 = 20.0;

/// Where side 0 wins, where side 1 does, and a draw.
const COLOURS: [&str; 3] = ["#d6e9f8", "#fde6c4", "#f2f2f2"];

/// Each rule names the tree, since a notebook shows it on one page with other pictures.
const STYLE: &str = "\
    .game-tree text{font:12px monospace;white-space:pre;text-anchor:middle;fill:#1a1a1a}\
    .game-tree .picture,.game-tree .legend{text-anchor:start}.game-tree .verdict{font-weight:bold}\
    .game-tree rect{stroke:#555}.game-tree line{stroke:#888}\
    .game-tree .best line{stroke:#0072b2;stroke-width:3}\
    .game-tree .best text{fill:#0072b2;font-weight:bold}\
    .game-tree .move{stroke:#fff;stroke-width:5;paint-order:stroke}\
    .game-tree .pruned{opacity:.3}.game-tree .open rect{stroke-dasharray:5 3}";

impl Tree {
    /// One line for each position, indented by its depth. A star marks a best move.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.add_text(&mut text, "", "");
        text
    }

    fn add_text(&self, text: &mut String, branch: &str, below: &str) {
        let star = if self.best { "*" } else { "" };
        let mv = self.mv.as_ref().map_or(String::new(), |mv| format!("{mv}{star} -> "));
        let skipped = self.pruned.then(|| "pruned".to_owned());
        let notes: Vec<_> = self.notes().into_iter().chain(skipped).collect();
        _ = writeln!(text, "{branch}{mv}{}  [{}]", self.position, notes.join(", "));
        for (index, child) in self.children.iter().enumerate() {
            let (fork, trunk) = if index + 1 == self.children.len() {
                ("└─ ", "   ")
            } else {
                ("├─ ", "│  ")
            };
            child.add_text(text, &format!("{below}{fork}"), &format!("{below}{trunk}"));
        }
    }

    /// Whose turn it is or why the tree stops here, and the value.
    fn notes(&self) -> Vec<String> {
        let turn = match self.is_loop {
            true => Some("loop".to_owned()),
            false if self.children.is_empty() && !self.cut => None,
            false => Some(format!("{} to move", self.names[self.side])),
        };
        turn.into_iter().chain([self.verdict()]).collect()
    }

    /// Blue where side 0 wins, and orange where side 1 does.
    fn colour(&self) -> &'static str {
        match self.score() {
            0 => COLOURS[2],
            score => COLOURS[self.side ^ usize::from(score < 0)],
        }
    }

    /// A graph for Graphviz: `dot -Tpdf`.
    pub fn to_dot(&self) -> String {
        let mut dot =
            "digraph tree {\n  ordering=out;\n  node [shape=box, fontname=monospace];\n".to_owned();
        self.add_dot(&mut dot, &mut 0);
        dot + "}\n"
    }

    fn add_dot(&self, dot: &mut String, nodes: &mut usize) {
        let quoted = |text: &str| text.replace('\\', r"\\").replace('"', r#"\""#);
        let grey = |tree: &Self| if tree.pruned { ", color=gray80, fontcolor=gray70" } else { "" };
        let lines = self.picture.lines().map(str::to_owned).chain(self.notes());
        let label: String = lines.map(|line| quoted(&line) + r"\l").collect();
        let (id, fill) = (*nodes, if self.pruned { "white" } else { self.colour() });
        let style = if self.is_loop || self.cut { "filled,dashed" } else { "filled" };
        _ = writeln!(
            dot,
            r#"  n{id} [label="{label}", style="{style}", fillcolor="{fill}"{}];"#,
            grey(self)
        );
        for child in &self.children {
            *nodes += 1;
            let (label, width) =
                (quoted(child.mv.as_deref().unwrap_or_default()), 1 + 2 * u8::from(child.best));
            _ = writeln!(
                dot,
                r#"  n{id} -> n{nodes} [label=" {label}", penwidth={width}{}];"#,
                grey(child)
            );
            child.add_dot(dot, nodes);
        }
    }

    /// A picture that stands alone, with a legend below it.
    pub fn to_svg(&self) -> String {
        let size = |tree: &&Self| {
            let notes = tree.notes();
            let lines = || tree.picture.lines().chain(notes.iter().map(String::as_str));
            (lines().map(|line| line.chars().count()).max().unwrap_or(0), lines().count())
        };
        let sizes = self.nodes().iter().map(size).collect::<Vec<_>>();
        let (columns, rows) = sizes.into_iter().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let size =
            (columns as f32 * LETTER.0 + 2.0 * PADDING, rows as f32 * LETTER.1 + 2.0 * PADDING);
        let mut canvas = Canvas { size, leaves: 0, bottom: 0.0, body: String::new() };
        canvas.add(self, GAP.0);
        let width = (canvas.leaves as f32 * (size.0 + GAP.0)).max(canvas.add_legend(self)) + GAP.0;
        let height = canvas.bottom + GAP.0;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" class="game-tree"><style>{STYLE}</style><rect width="100%" height="100%" fill="#fff" style="stroke:none"/>
{}</svg>
"##,
            canvas.body
        )
    }
}

/// Leaves stand side by side, and each other position above the middle of its children.
struct Canvas {
    /// That of every box.
    size: (f32, f32),
    leaves: usize,
    bottom: f32,
    body: String,
}

impl Canvas {
    /// Explains each colour and line that `tree` has, and gives the width that this takes.
    fn add_legend(&mut self, tree: &Tree) -> f32 {
        let nodes = tree.nodes();
        let has = |is_so: &dyn Fn(&Tree) -> bool| nodes.iter().any(|node| is_so(node));
        let [first, second] =
            tree.names.each_ref().map(|name| format!("{name} wins with best play"));
        let values = COLOURS.into_iter().zip([&*first, &*second, "a draw with best play"]);
        let values =
            values.map(|(fill, text)| (has(&|it| it.colour() == fill), "", Some(fill), text));
        let marks = [
            (has(&|it| it.best), "best", None, "a best move"),
            (
                has(&|it| it.cut || it.is_loop),
                "open",
                Some("#fff"),
                "play goes on beyond the picture",
            ),
            (has(&|it| it.pruned), "pruned", Some("#fff"), "alpha-beta skips it"),
        ];
        let (left, right, mut letters) = (GAP.0, GAP.0 + SAMPLE.0, 0);
        self.bottom += GAP.0;
        for (_, class, fill, text) in values.chain(marks).filter(|row| row.0) {
            let (top, middle) = (self.bottom, self.bottom + SAMPLE.1 / 2.0);
            let sample = match fill {
                Some(fill) => format!(
                    r#"<rect x="{left}" y="{top}" width="{}" height="{}" rx="3" fill="{fill}"/>"#,
                    SAMPLE.0, SAMPLE.1
                ),
                None => format!(r#"<line x1="{left}" y1="{middle}" x2="{right}" y2="{middle}"/>"#),
            };
            _ = writeln!(
                self.body,
                r#"<g class="{class}">{sample}</g><text class="legend" x="{}" y="{}">{}</text>"#,
                right + PADDING,
                middle + 4.0,
                markup(text)
            );
            (self.bottom, letters) = (top + LEGEND_ROW, text.chars().count().max(letters));
        }
        right + PADDING + letters as f32 * LETTER.0
    }

    /// Draws `tree` with its root's box at the height `top`, and gives the middle of that box.
    fn add(&mut self, tree: &Tree, top: f32) -> f32 {
        let ((width, height), class) = (self.size, |name, is_so| if is_so { name } else { "" });
        let (bottom, next_top) = (top + height, top + height + GAP.1);
        let middles: Vec<_> = tree.children.iter().map(|child| self.add(child, next_top)).collect();
        let x = middles.first().zip(middles.last()).map(|(first, last)| (first + last) / 2.0);
        let x = x.unwrap_or_else(|| {
            self.leaves += 1;
            self.leaves as f32 * (width + GAP.0) - width / 2.0
        });
        self.bottom = self.bottom.max(bottom);
        let body = &mut self.body;
        for (child, to) in tree.children.iter().zip(middles) {
            let (label_x, label_y) = (x + (to - x) * 0.7, bottom + GAP.1 * 0.7 + 4.0);
            _ = writeln!(
                body,
                r#"<g class="{} {}"><line x1="{x:.1}" y1="{bottom}" x2="{to:.1}" y2="{next_top}"/><text class="move" x="{label_x:.1}" y="{label_y}">{}</text></g>"#,
                class("best", child.best),
                class("pruned", child.pruned),
                markup(child.mv.as_deref().unwrap_or_default()),
            );
        }
        _ = write!(
            body,
            r#"<g class="{} {}"><rect x="{:.1}" y="{top}" width="{width:.1}" height="{height}" rx="6" fill="{}"/>"#,
            class("open", tree.is_loop || tree.cut),
            class("pruned", tree.pruned),
            x - width / 2.0,
            tree.colour(),
        );
        let columns = tree.picture.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let (left, notes) = (x - columns as f32 * LETTER.0 / 2.0, tree.notes());
        let picture = tree.picture.lines().map(|line| ("picture", left, line));
        let notes = notes
            .iter()
            .enumerate()
            .map(|(at, it)| (class("verdict", at + 1 == notes.len()), x, &**it));
        for (row, (class, x, line)) in picture.chain(notes).enumerate() {
            let y = top + PADDING + (row as f32 + 0.8) * LETTER.1;
            _ = write!(
                body,
                r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#,
                markup(line)
            );
        }
        *body += "</g>\n";
        x
    }
}
