//! Source that an interpreter runs as it is. Node.js also gets a warm process.

use std::fs;

use super::tool::Tool;
use super::{Build, HAS_SERVERS, Runtime, cache};
use crate::language::source::Source;

const NODE_HOST: &str = include_str!("../../shims/node_host.js");

pub(super) fn build(source: &Source, interpreter: &str) -> anyhow::Result<Build> {
    let (Tool(mut launch), script) = (Tool::named(interpreter)?, source.folder.join(&source.name));
    let mut server = None;
    if Runtime::named_in(&launch.words[0].to_string_lossy()) == Runtime::Node {
        // In KB, as judges set it. The user's own flags come later, and so win.
        launch.words.insert(1, "--stack-size=65536".into());
        let folder =
            cache::get_or_make(&[NODE_HOST], |folder| Ok(fs::write(folder.join("host.cjs"), NODE_HOST)?))?;
        server = HAS_SERVERS.then(|| launch.clone().args([folder.join("host.cjs"), script.clone()]));
    }
    Ok(Build {
        server,
        ..Build::plain(&source.name, Runtime::of_interpreter(interpreter), launch.args([script]))
    })
}
