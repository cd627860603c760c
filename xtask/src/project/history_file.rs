//! A history as a TOML file. docs/formats.md describes it.

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use gridiff_campaign::{Sanitizer, Specimen};
use gridiff_harness::history::{Feed, History};
use gridiff_puzzles::histories::SolverSet;
use serde::{Deserialize, Serialize};

use crate::args::puzzle_named;
use crate::tools;

pub(crate) const EXTENSION: &str = "toml";

const VERSION: i64 = 1;

/// The most bytes that a solver is given by one file, repeats included.
const MOST_BYTES: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HistoryFile {
    version: i64,
    puzzle: String,
    sanitizer: Option<Sanitizer>,
    #[serde(rename = "input")]
    inputs: Vec<Input>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    /// Each character stands for the byte with its number, so that any bytes can be written.
    text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cuts: Vec<usize>,
    times: Option<usize>,
    answer: Option<i64>,
}

impl HistoryFile {
    pub(crate) fn of(specimen: &Specimen) -> anyhow::Result<Self> {
        let set = SolverSet::new(puzzle_named(&specimen.diff)?);
        let input = |feed: &Feed| Input {
            text: feed.text().iter().copied().map(char::from).collect(),
            cuts: feed.cuts().into(),
            times: if feed.times() > 1 { Some(feed.times()) } else { None },
            answer: set.answer(feed),
        };
        Ok(Self {
            version: VERSION,
            puzzle: specimen.diff.clone(),
            sanitizer: if specimen.needs_sanitizer { Some(Sanitizer::Address) } else { None },
            inputs: specimen.history.feeds.iter().map(input).collect(),
        })
    }

    pub(crate) fn text(&self) -> anyhow::Result<String> {
        Ok(toml::to_string(self)?)
    }

    /// What the file holds, and the answer that it gives for each input.
    pub(crate) fn read(path: &Path) -> anyhow::Result<(Specimen, Vec<Option<i64>>)> {
        // An editor or a checkout on Windows changes the line ends; a carriage return in a text is escaped.
        let text = tools::read_text(path)?.replace("\r\n", "\n");
        Self::parse(&text).with_context(|| tools::shown(path))
    }

    fn parse(text: &str) -> anyhow::Result<(Specimen, Vec<Option<i64>>)> {
        let table: toml::Table = text.parse()?;
        let version = table.get("version").and_then(toml::Value::as_integer);
        let version = version.context("it has no `version`, so it is no history")?;
        ensure!(version == VERSION, "it has version {version}; this xtask reads {VERSION}");
        let file: Self = toml::from_str(text)?;
        let answers = file.inputs.iter().map(|input| input.answer).collect();
        Ok((file.specimen()?, answers))
    }

    fn specimen(&self) -> anyhow::Result<Specimen> {
        let mut history = History::default();
        for (input, number) in self.inputs.iter().zip(1..) {
            history.feeds.push(input.feed().with_context(|| format!("input {number}"))?);
        }
        ensure!(!history.feeds.is_empty(), "it has no input");
        ensure!(history.bytes() <= MOST_BYTES, "its inputs come to more than {} MB", MOST_BYTES >> 20);
        let diff = puzzle_named(&self.puzzle)?.name.into();
        Ok(Specimen { diff, history, needs_sanitizer: self.sanitizer == Some(Sanitizer::Address) })
    }
}

impl Input {
    fn feed(&self) -> anyhow::Result<Feed> {
        let byte = |letter: char| u8::try_from(letter).map_err(|_| anyhow!("`{letter}` stands for no byte"));
        let text = self.text.chars().map(byte).collect::<anyhow::Result<Vec<_>>>()?;
        let times = self.times.unwrap_or(1);
        ensure!((1..=MOST_BYTES).contains(&times), "`times` must be from 1 to {MOST_BYTES}");
        let feed = Feed::whole(text).cut_at(self.cuts.iter().copied()).repeated(times);
        ensure!(
            feed.cuts() == self.cuts,
            "`cuts` must rise, and lie inside the text's {} bytes",
            feed.text().len()
        );
        Ok(feed)
    }
}
