//! The real bugs of xtask/bugs.toml, and the solvers' source with all of them in it, each behind a switch.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::Deserialize;

use crate::tools::{self, is_plain_name};

/// The environment variable that names the bug to switch on.
pub(super) const BUG_VARIABLE: &str = "GRIDIFF_BUG";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bug {
    pub(super) name: String,
    pub(super) puzzle: String,
    pub(super) about: String,
    file: String,
    right: String,
    wrong: String,
    pub(super) most_cells: Option<usize>,
}

pub(super) fn read(path: &Path) -> anyhow::Result<Vec<Bug>> {
    #[derive(Deserialize)]
    struct List {
        bug: Vec<Bug>,
    }
    let list: List = toml::from_str(&tools::read_text(path)?).with_context(|| tools::shown(path))?;
    for Bug { name, .. } in &list.bug {
        ensure!(is_plain_name(name), "{}: `{name}` must be letters, digits and hyphens", tools::shown(path));
    }
    Ok(list.bug)
}

/// The files under `sources` that change, by name. One build then serves all bugs, and a switch that is the
/// same for a whole run gives libFuzzer no hint.
pub(super) fn edited_sources(bugs: &[Bug], sources: &Path) -> anyhow::Result<BTreeMap<String, String>> {
    let mut by_file = BTreeMap::<_, Vec<_>>::from([("lib.rs", vec![])]);
    for (number, bug) in bugs.iter().enumerate() {
        by_file.entry(&bug.file).or_default().push((number, bug));
    }
    let mut edited = BTreeMap::new();
    for (file, bugs) in by_file {
        let source = tools::read_text(&sources.join(file))?;
        edited.insert(file.to_string(), with_switches(&source, &bugs)?);
    }
    let lib = edited.get_mut("lib.rs").context("it is always edited")?;
    // The switch is a number, since comparing names would slow the hot loops.
    let names: Vec<_> = bugs.iter().map(|bug| &bug.name).collect();
    let on = format!(
        "|| {names:?}.iter().position(|name| std::env::var({BUG_VARIABLE:?}).is_ok_and(|on| on == *name))"
    );
    let switch = format!("static BUG: std::sync::LazyLock<Option<usize>> = std::sync::LazyLock::new({on});");
    *lib = format!("#![allow(warnings, unsafe_code)]\n{lib}{switch}\n");
    Ok(edited)
}

fn with_switches(source: &str, bugs: &[(usize, &Bug)]) -> anyhow::Result<String> {
    let mut places = Vec::new();
    for (number, bug) in bugs {
        let starts: Vec<_> = source.match_indices(&bug.right).map(|found| found.0).collect();
        ensure!(
            starts.len() == 1,
            "{}: `{}` occurs {} times in {}",
            bug.name,
            bug.right,
            starts.len(),
            bug.file
        );
        places.push((starts[0], number, bug));
    }
    places.sort_by_key(|place| place.0);
    let mut edited = String::new();
    let mut done = 0;
    for (start, number, Bug { name, right, wrong, .. }) in places {
        ensure!(start >= done, "{name} overlaps another bug");
        edited += &format!(
            "{}(if *crate::BUG == Some({number}) {{ {wrong} }} else {{ {right} }})",
            &source[done..start]
        );
        done = start + right.len();
    }
    Ok(edited + &source[done..])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// So that a change to the solvers which strands a bug shows at once, and not at night.
    #[test]
    fn every_bug_still_has_its_place() {
        let bugs = read(&tools::checkout().join("xtask/bugs.toml")).unwrap();
        let edited = edited_sources(&bugs, &tools::checkout().join("solvers/src")).unwrap();
        assert_eq!(
            edited.values().map(|source| source.matches("*crate::BUG").count()).sum::<usize>(),
            bugs.len()
        );
    }
}
