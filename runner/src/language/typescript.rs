//! TypeScript, as the JavaScript that is left without its types.

use std::fs;

use anyhow::Context;

use super::common::build::Build;
use super::common::cache;
use super::common::language::{BuildRequest, Language, is_one_of};
use super::common::source::Source;
use super::common::tool::Tool;
use super::javascript::{self, JAVASCRIPT};

pub(super) const TYPESCRIPT: Language = Language {
    name: "TypeScript",
    claims: |extension, interpreter| {
        is_one_of(extension, &["ts"])
            && interpreter.is_none_or(|command| javascript::NODE.is_named_in(command))
    },
    build,
    recipe: |_| None,
    ..JAVASCRIPT
};

/// It keeps each line where it was, so that a crash names the right one.
const STRIPPER: &str = "sucrase@3.35.0";

const STRIP: &str = "
const fs = require('fs');
const [stripper, name] = process.argv.slice(1);
const options = { transforms: ['typescript', 'imports'], disableESTransforms: true, enableLegacyTypeScriptModuleInterop: true };
try {
    const { code } = require(stripper).transform(fs.readFileSync('source.ts', 'utf8'), options);
    fs.writeFileSync('main.cjs', code);
} catch (error) {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
}";

fn build(request: &BuildRequest) -> anyhow::Result<Build> {
    let source = request.source;
    let folder = cache::get_or_make(&[STRIPPER, STRIP, &source.text], |folder| {
        fs::write(folder.join("source.ts"), &source.text)?;
        let node = Tool::named("node")?.with_args(["-e", STRIP, "--"]);
        node.with_args([install_stripper()?]).run(folder, [&source.name])
    })?;
    let script = folder.join("main.cjs");
    let stripped = Source {
        name: source.name.clone(),
        folder: source.folder.clone(),
        text: fs::read_to_string(&script)?,
    };
    javascript::build_script(request, &stripped, &script)
}

/// Returns the path by which Node.js loads it.
fn install_stripper() -> anyhow::Result<std::path::PathBuf> {
    let folder = cache::get_or_make(&[STRIPPER], |folder| {
        let npm =
            Tool::named("npm").context("TypeScript needs npm; this installs it: sudo apt install npm")?;
        let flags = ["--prefix", ".", "--ignore-scripts", "--no-bin-links", "--no-audit", "--no-fund"];
        npm.with_args(["install", STRIPPER])
            .run(folder, flags)
            .context("cannot download what strips its types")
    })?;
    Ok(folder.join("node_modules/sucrase"))
}
