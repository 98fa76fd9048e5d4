//! No import runs upwards, and no folders import each other, directly or by way of others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The crates from the ground up, each with those of its modules that are floors, in the same order.
const CRATES: &[(&str, &[&str])] = &[
    ("hashtable", &[]),
    (
        "solver-core",
        &[
            "disk",
            "model",
            "limits",
            "tablebase",
            "engines",
            "conformance",
            "solver",
            "solved",
            "repetition",
            "cluster",
            "play",
            "learn",
        ],
    ),
    ("records", &[]),
    (
        "analysis",
        &[
            "system", "error", "words", "values", "limits", "playable", "history", "report",
            "view", "reach", "database", "search", "perft", "review", "cluster", "proof", "table",
            "tree", "saving", "export", "registry", "season", "openings",
        ],
    ),
    ("games", &[]),
    ("cli", &["system", "text", "args", "plugin", "contest", "serve", "verbs", "games", "program"]),
    ("python", &[]),
];

/// A path within a crate, such as `["engines", "memo", "Memo"]`.
type Route = Vec<String>;

fn folder_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(name)
}

/// The code of each module under `folder`, without its comments and its tests.
fn modules(folder: &Path, route: &[String]) -> BTreeMap<Route, String> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = [route, &[name.to_owned()]].concat();
        if name == "tests" {
            continue;
        } else if path.is_dir() {
            found.extend(modules(&path, &inner));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            let is_own = !["mod", "lib"].contains(&name);
            found.insert(if is_own { inner } else { route.to_vec() }, code.join("\n"));
        }
    }
    found
}

/// The paths in the tree at the start of `text`, such as `a::{b, c::d}`, and the text after it.
fn expand(text: &str) -> (Vec<Route>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut routes = Vec::new();
        loop {
            let (branch, after) = expand(rest);
            routes.extend(branch);
            let end = after.find([',', '}']).unwrap();
            rest = &after[end + 1..];
            if after[end..].starts_with('}') {
                return (routes, rest);
            }
        }
    }
    let end = text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len());
    let (word, rest) = text.split_at(end);
    let (tails, rest) = rest.strip_prefix("::").map_or((vec![Route::new()], rest), expand);
    (tails.into_iter().map(|tail| [vec![word.to_owned()], tail].concat()).collect(), rest)
}

/// What the module at `here` names through `crate::` or `super::`, as paths from the root.
fn imports(here: &[String], code: &str) -> Vec<Route> {
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let starts = starts.filter(|&(at, _)| !code[..at].ends_with("::"));
    let from_root = |route: Route| {
        route.into_iter().fold(here.to_vec(), |mut path, word| {
            match word.as_str() {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                _ => path.push(word),
            }
            path
        })
    };
    starts.flat_map(|(at, _)| expand(&code[at..]).0).map(from_root).collect()
}

/// Where `route` really leads, if a module on the way only passes the name on from a child.
fn resolve(route: Route, modules: &BTreeMap<Route, String>) -> Route {
    let depth = (0..=route.len()).rfind(|&depth| modules.contains_key(&route[..depth])).unwrap();
    let (module, Some(name)) = (&route[..depth], route.get(depth)) else { return route };
    let code = &modules[module];
    let uses = code.match_indices("use ").flat_map(|(at, word)| expand(&code[at + word.len()..]).0);
    let mut sources = uses.filter(|it| it.last() == Some(name)).map(|it| [module, &it].concat());
    let is_in_child = |source: &Route| modules.contains_key(&source[..=depth]);
    sources.find(is_in_child).map_or(route.clone(), |source| resolve(source, modules))
}

/// Says which rules the modules break.
fn faults(modules: &BTreeMap<Route, String>, floors: &[&str]) -> BTreeSet<String> {
    let floor =
        |route: &Route| floors.iter().position(|it| Some(*it) == route.first().map(|it| &**it));
    let is_folder = |route: &[String]| {
        modules.keys().any(|inner| inner.len() > route.len() && inner.starts_with(route))
    };
    let (mut faults, mut edges) = (BTreeSet::new(), BTreeSet::new());
    for (here, code) in modules.iter().filter(|(here, _)| !here.is_empty()) {
        for target in imports(here, code).into_iter().map(|route| resolve(route, modules)) {
            if !floors.is_empty() && floor(here).zip(floor(&target)).is_none_or(|(a, b)| a < b) {
                faults.insert(format!("{} imports {}", here.join("::"), target.join("::")));
            }
            if let Some(fork) = here.iter().zip(&target).position(|(a, b)| a != b) {
                edges.insert((here[..=fork].to_vec(), target[..=fork].to_vec()));
            }
        }
    }
    edges.retain(|(from, to)| is_folder(from) && is_folder(to));
    // An edge into a folder that imports no other, or out of one that none imports, is on no cycle.
    for _ in 0..edges.len() {
        let (froms, tos): (Vec<_>, Vec<_>) = edges.iter().cloned().unzip();
        edges.retain(|(from, to)| froms.contains(to) && tos.contains(from));
    }
    let in_cycle =
        |(from, to): &(Route, Route)| format!("cycle: {} -> {}", from.join("/"), to.join("/"));
    faults.extend(edges.iter().map(in_cycle));
    faults
}

#[test]
fn imports_run_one_way() {
    for (at, (name, floors)) in CRATES.iter().enumerate() {
        let faults = faults(&modules(&folder_of(name).join("src"), &[]), floors);
        assert!(faults.is_empty(), "in {name}: {faults:#?}");

        let manifest = fs::read_to_string(folder_of(name).join("Cargo.toml")).unwrap();
        // Its tests may take their subjects from above.
        let manifest = manifest.split("[dev-dependencies]").next().unwrap();
        for (above, _) in &CRATES[at + 1..] {
            assert!(!manifest.contains(&format!("\nbestmove-{above}")), "{name} uses {above}");
        }
    }
}

#[test]
fn a_wrong_import_is_found_even_behind_a_re_export() {
    let files = [
        ("", "pub use high::Roof;"),
        ("low", ""),
        ("low/cellar", "use crate::{Roof, low::Stairs};"),
        ("high", "pub use roof::Roof;"),
        ("high/roof", "fn f() { super::super::low::cellar::dig() }"),
    ];
    let route = |path: &str| path.split_terminator('/').map(String::from).collect();
    let modules = files.map(|(path, code)| (route(path), code.to_owned())).into();
    let expected =
        ["cycle: high -> low", "cycle: low -> high", "low::cellar imports high::roof::Roof"];
    assert_eq!(faults(&modules, &["low", "high"]), expected.map(String::from).into());
}
