//! Python, with CPython or PyPy.

use std::fs;
use std::path::Path;

use super::tool::Tool;
use super::{Build, HAS_SERVERS, Runtime, cache};
use crate::language::source::Source;
use crate::process::{Launch, capture};

const FORK_SERVER: &str = include_str!("../../shims/fork_server.py");

/// The copy's name. The user's own, such as `queue.py`, might hide a standard module.
const SCRIPT: &str = "__solution__.py";

/// Checks the syntax, and names the interpreter itself: a version manager's shim is slow to start.
const PROBE: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec'); print(sys.executable)";

pub(super) fn build(source: &Source, interpreter: Option<&str>) -> anyhow::Result<Build> {
    let python = interpreter.map_or_else(|| Tool::find("PYTHON", &["python3", "python"]), Tool::named)?;
    let modules = super::companions(source, &[]);
    let files: Vec<(&Path, &str)> =
        [(SCRIPT.as_ref(), &*source.text), ("__server__.py".as_ref(), FORK_SERVER)]
            .into_iter()
            .chain(modules.iter().map(|module| (&*module.path, &*module.text)))
            .collect();
    let folder = cache::get_or_make(&[&format!("{files:?}")], |folder| {
        for (path, text) in &files {
            fs::create_dir_all(folder.join(path.parent().unwrap_or(path)))?;
            fs::write(folder.join(path), without_coding_line(text))?;
        }
        Ok(())
    })?;
    let script = folder.join(SCRIPT);
    // In the user's folder, where a shim looks for the version to use; -I keeps that folder off the module path.
    let (is_sound, printed) =
        capture(python.0.command().args(["-I", "-c", PROBE]).arg(&script).arg(&source.name))?;
    anyhow::ensure!(is_sound, "\n{printed}");
    let runtime = Runtime::of_interpreter(&python.0.words[0].to_string_lossy());
    let is_ours_to_choose = interpreter.is_none() && python.0.words.len() == 1;
    let launch =
        printed.lines().last().filter(|_| is_ours_to_choose).map_or(python.0, |itself| Launch::new([itself]));
    let launch = launch.env("PYTHONDONTWRITEBYTECODE", "1").env("PYTHONHASHSEED", "0").env("PYTHONUTF8", "1");
    Ok(Build {
        traced_as: SCRIPT.into(),
        server: HAS_SERVERS.then(|| launch.clone().args([folder.join("__server__.py"), script.clone()])),
        ..Build::plain(&source.name, runtime, launch.args([script]))
    })
}

/// The text is UTF-8 by now, whatever its first two lines declare.
fn without_coding_line(text: &str) -> String {
    let is_declaration =
        |index: usize, line: &str| index < 2 && line.trim_start().starts_with('#') && line.contains("coding");
    text.split_inclusive('\n')
        .enumerate()
        .map(|(index, line)| if is_declaration(index, line) { "#\n" } else { line })
        .collect()
}
