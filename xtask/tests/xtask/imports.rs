//! Which files of a crate name something that another defines.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's names from the crate's root.
type Module = Vec<String>;

/// By file, such as `input/scope.rs`, the files that it uses. Tests do not count, and a name
/// that a module only passes on counts for the file that defines it.
pub(crate) fn graph(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut files = BTreeMap::new();
    collect(source, source, &mut files);
    let uses = |(module, file): (&Module, &File)| {
        let used = file.paths.iter().map(|path| defining_file(&files, absolute(module, path)));
        (file.name.clone(), used.filter(|name| **name != file.name).cloned().collect())
    };
    files.iter().map(uses).collect()
}

struct File {
    name: String,
    paths: Vec<Module>,
    reexports: Vec<Module>,
}

fn collect(source: &Path, folder: &Path, files: &mut BTreeMap<Module, File>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.strip_prefix(source).unwrap().to_str().unwrap().to_string();
        if path.ends_with("tests") {
            continue;
        } else if path.is_dir() {
            collect(source, &path, files);
        } else if let Some(stem) = name.strip_suffix(".rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
            let code: String =
                lines.filter(|line| !line.trim().starts_with("//")).flat_map(|line| [line, "\n"]).collect();
            let is_reexport = |statement: &&str| {
                statement.lines().any(|line| line.starts_with("pub") && line.contains(" use "))
            };
            let (reexports, others): (Vec<_>, Vec<_>) = code.split(';').partition(is_reexport);
            let [paths, reexports] =
                [others, reexports].map(|statements| statements.into_iter().flat_map(paths_in).collect());
            // Where a crate has a library too, its `main.rs` is a crate of its own.
            let root = if source.join("lib.rs").exists() { "lib" } else { "main" };
            let module =
                stem.split('/').filter(|part| !["mod", root].contains(part)).map(String::from).collect();
            files.insert(module, File { name, paths, reexports });
        }
    }
}

/// Every path that starts with `crate`, `super` or `self`, with its braces multiplied out.
fn paths_in(code: &str) -> Vec<Module> {
    let starts = ["crate::", "super::", "self::"].into_iter().flat_map(|root| code.match_indices(root));
    let starts = starts.filter(|&(at, _)| !code[..at].ends_with([':', '$']) && !code[..at].ends_with("(in "));
    starts.flat_map(|(at, _)| tree(&mut &code[at..])).collect()
}

fn tree(code: &mut &str) -> Vec<Module> {
    *code = code.trim_start();
    if let Some(inner) = code.strip_prefix('{') {
        let mut paths = vec![];
        *code = inner;
        while !code.starts_with('}') {
            paths.extend(tree(code));
            *code = code[code.find([',', '}']).unwrap()..].trim_start_matches([',', ' ', '\n']);
        }
        *code = &code[1..];
        return paths;
    }
    let (name, rest) = code
        .split_at(code.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(code.len()));
    *code = rest.strip_prefix("::").unwrap_or(rest);
    let tails = if rest.starts_with("::") { tree(code) } else { vec![vec![]] };
    tails.into_iter().map(|tail| [vec![name.to_string()], tail].concat()).collect()
}

fn absolute(module: &Module, path: &Module) -> Module {
    let mut absolute = module.clone();
    for part in path {
        match &**part {
            "crate" => absolute.clear(),
            "super" => _ = absolute.pop(),
            "self" => {}
            _ => absolute.push(part.clone()),
        }
    }
    absolute
}

fn defining_file(files: &BTreeMap<Module, File>, path: Module) -> &String {
    let depth = (0..=path.len()).rev().find(|&depth| files.contains_key(&path[..depth])).unwrap();
    let (module, file) = files.get_key_value(&path[..depth]).unwrap();
    match file.reexports.iter().find(|reexport| reexport.last() == path.get(depth)) {
        Some(reexport) => defining_file(files, absolute(module, reexport)),
        None => &file.name,
    }
}
