//! The folder of a `Diff`'s cases. Each is `NAME.in`, with the reference's answer in `NAME.ans` and an insta snapshot
//! of both in `NAME.snap`. Where a failure needs more than that input, `NAME.json` says what.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use nojson::{JsonParseError, RawJson, RawJsonValue};

use super::comparison::Comparison;
use super::report::quote;
use crate::files::{list_folder, write_new_file};
use crate::history::{Feed, History, Judgement};
use crate::worker::wire::wired;

const VERSION: u32 = 1;

/// The most calls in one case.
const MOST_CALLS: usize = 1 << 24;

/// What a case runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseInputs {
    pub history: History,
    /// Whether it is known to fail only under AddressSanitizer.
    pub needs_sanitizer: bool,
}

wired! { struct CaseInputs { history, needs_sanitizer } }

#[derive(Clone, Copy)]
pub(super) struct Cases<'a> {
    pub(super) folder: &'a Path,
    pub(super) comparison: &'a dyn Comparison,
}

/// `None` if there is no such file.
fn read_text(path: &Path) -> Result<Option<String>, String> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("cannot read {}: {error}", path.display())),
    }
}

impl Cases<'_> {
    /// Their `.in` files, by name.
    pub(super) fn list(self) -> Result<Vec<PathBuf>, String> {
        let mut paths = list_folder(self.folder).map_err(|error| error.to_string())?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        Ok(paths)
    }

    pub(super) fn read(self, path: &Path) -> Result<CaseInputs, String> {
        let content = fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let last = self
            .comparison
            .inputs()
            .of_file(&content)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        let mut case = CaseInputs { history: History::default(), needs_sanitizer: false };
        let beside = path.with_extension("json");
        if path.extension().is_some_and(|extension| extension == "in")
            && let Some(text) = read_text(&beside)?
        {
            case = self.parse_needs(&text).map_err(|error| {
                let line = error.get_line_and_column_numbers(&text).map_or(1, |(line, _)| line.get());
                format!("{}: line {line}: {error}", beside.display())
            })?;
        }
        case.history.feeds.push(Feed::whole(last));
        Ok(case)
    }

    fn parse_needs(self, text: &str) -> Result<CaseInputs, JsonParseError> {
        let json = RawJson::parse(text)?;
        let member = |name| json.value().to_member(name)?.required();
        if u32::try_from(member("version")?)? != VERSION {
            return Err(member("version")?.invalid(format!("this gridiff reads version {VERSION}")));
        }
        let mut history = History::default();
        for earlier in member("before")?.to_array()? {
            history.feeds.push(self.parse_earlier(earlier)?);
        }
        Ok(CaseInputs { history, needs_sanitizer: member("sanitizer")?.try_into()? })
    }

    fn parse_earlier(self, earlier: RawJsonValue) -> Result<Feed, JsonParseError> {
        let input = earlier.to_member("input")?.required()?;
        let text = input.to_unquoted_string_str()?;
        let bytes =
            self.comparison.inputs().of_file(text.as_bytes()).map_err(|cause| input.invalid(cause))?;
        match earlier.to_member("times")?.required()?.try_into()? {
            times @ 1..=MOST_CALLS => Ok(Feed::whole(bytes).repeated(times)),
            _ => Err(earlier.invalid(format!("`times` must be from 1 to {MOST_CALLS}"))),
        }
    }

    fn needs_file(self, case: &CaseInputs) -> String {
        let mut before = case.history.feeds.clone();
        if let Some(last) = before.pop().filter(|last| last.times() > 1) {
            before.push(last.clone().repeated(last.times() - 1));
        }
        let mut entries = Vec::new();
        for feed in before {
            let input = nojson::Json(self.comparison.inputs().to_file(feed.text()));
            entries.push(format!("\n    {{\"input\": {input}, \"times\": {}}}", feed.times()));
        }
        let sanitizer = case.needs_sanitizer;
        format!(
            "{{\n  \"version\": {VERSION},\n  \"sanitizer\": {sanitizer},\n  \"before\": [{}\n  ]\n}}\n",
            entries.join(",")
        )
    }

    fn answer(self, bytes: &[u8]) -> Result<String, String> {
        self.comparison.answer(bytes).map_err(|judgement| match judgement {
            Judgement::Failed(_, failure) => format!("{}: {}", failure.detail, failure.printed.trim_end()),
            Judgement::Excluded(cause) | Judgement::Misused(cause) => cause,
            Judgement::Passed => unreachable!("it is no reason to give no answer"),
        })
    }

    fn snapshot_of(self, bytes: &[u8], answer: &str) -> String {
        format!("input:\n{}\nanswer:\n{answer}", self.comparison.inputs().text(bytes)).trim_end().into()
    }

    /// What the case's snapshot is to hold, unless the reference no longer gives its stored answer.
    pub(super) fn snapshot(self, path: &Path, case: &CaseInputs) -> Result<String, String> {
        let bytes = case.history.last_text();
        let answer = self.answer(bytes).map_err(|cause| format!("{}: {cause}", path.display()))?;
        // A user may add an input without one.
        let Some(stored) = read_text(&path.with_extension("ans"))? else {
            return Ok(self.snapshot_of(bytes, &answer));
        };
        if !self.comparison.is_same_answer(stored.trim_end(), &answer) {
            return Err(format!(
                "{} is stored with the answer\n{}but the reference now says\n{}\
                 If the reference was wrong before, delete the `.ans` file.",
                path.display(),
                quote(&stored),
                quote(&answer)
            ));
        }
        // The fresh answer may differ within a tolerance from run to run.
        Ok(self.snapshot_of(bytes, &stored))
    }

    /// The snapshot's file. One that holds it already stays as it is, since insta writes another header.
    pub(super) fn snapshot_file(self, path: &Path) -> Result<String, String> {
        let snapshot = self.snapshot(path, &self.read(path)?)?;
        let snapshot_path = path.with_extension("snap");
        let present = read_text(&snapshot_path)?.unwrap_or_default();
        if present.split_once("\n---\n").is_some_and(|(_, body)| body.trim_end() == snapshot) {
            return fs::read_to_string(&snapshot_path)
                .map_err(|error| format!("cannot read {}: {error}", snapshot_path.display()));
        }
        Ok(with_header(&crate::files::file_name(path), &snapshot))
    }

    /// Returns the path of the `.in` file. No other case is ever replaced.
    pub(super) fn save(self, name: &str, case: &CaseInputs) -> Result<PathBuf, String> {
        let bytes = case.history.last_text();
        let answer = self.answer(bytes)?;
        let path = |extension: &str| self.folder.join(format!("{name}.{extension}"));
        let input = self.comparison.inputs().to_file(bytes);
        if read_text(&path("in"))?.is_some_and(|present| present != input) {
            return Err(format!("{} holds another case", path("in").display()));
        }
        // insta itself cannot write the snapshot of a red test, which stops before it.
        let snapshot = with_header(&format!("{name}.in"), &self.snapshot_of(bytes, &answer));
        let mut files = vec![("ans", format!("{answer}\n")), ("snap", snapshot)];
        if case.needs_sanitizer || !case.history.is_single() {
            files.push(("json", self.needs_file(case)));
        }
        // The input comes last, since it makes the case.
        files.push(("in", input));
        for (extension, content) in files {
            keep_or_write(&path(extension), &content).map_err(|error| error.to_string())?;
        }
        Ok(path("in"))
    }
}

/// Whether this is the text of a case's snapshot file, and not of some other snapshot of the user's.
#[doc(hidden)]
pub fn is_case_snapshot(text: &str) -> bool {
    let text = text.replace("\r\n", "\n");
    text.contains("\n---\ninput:\n") && text.contains("\nanswer:")
}

fn with_header(source: &str, snapshot: &str) -> String {
    format!("---\nsource: {source}\n---\n{snapshot}\n")
}

/// The user's own answer or snapshot stays.
fn keep_or_write(path: &Path, content: &str) -> io::Result<()> {
    match write_new_file(path, content) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        written => written,
    }
}
