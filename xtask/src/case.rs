//! A case in `corpus/`: a grid with its `.ans`, or a history.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use gridiff_harness::input::{Grid, Sizes};
use gridiff_puzzles::histories::SolverSet;
use gridiff_puzzles::{BUILTINS, Builtin, GROUPS};

use crate::history_file::{self, HistoryFile};
use crate::specimen::Specimen;
use crate::store::Store;
use crate::tools;

pub(crate) const GRID_EXTENSION: &str = "in";

/// A case's files.
#[derive(Clone)]
pub struct StoredCase {
    pub(crate) builtin: &'static Builtin,
    pub(crate) group: &'static str,
    pub(crate) name: String,
    /// The `.in` or `.toml` file.
    pub(crate) path: PathBuf,
}

impl StoredCase {
    /// Every case of every puzzle.
    pub fn all(store: &Store) -> anyhow::Result<Vec<Self>> {
        let mut cases = Vec::new();
        for builtin in BUILTINS {
            for group in GROUPS {
                for path in tools::list_folder(&store.path(format!("corpus/{}/{group}", builtin.name)))? {
                    if let (Some(name), Some(extension)) = (path.file_stem(), path.extension())
                        && (extension == GRID_EXTENSION || extension == history_file::EXTENSION)
                    {
                        cases.push(Self { builtin, group, name: name.to_string_lossy().into(), path });
                    }
                }
            }
        }
        Ok(cases)
    }

    /// `PUZZLE/GROUP/NAME`.
    pub fn id(&self) -> String {
        format!("{}/{}/{}", self.builtin.name, self.group, self.name)
    }

    /// Writes a new case with the reference's answers, as plain judge text if that can hold it.
    pub(crate) fn create(
        store: &Store,
        group: &'static str,
        name: &str,
        specimen: &Specimen,
    ) -> anyhow::Result<Self> {
        let (builtin, set) = (specimen.builtin, SolverSet::new(specimen.builtin));
        let path = |extension| store.path(format!("corpus/{}/{group}/{name}.{extension}", builtin.name));
        for taken in [GRID_EXTENSION, history_file::EXTENSION].map(path) {
            ensure!(!taken.exists(), "{} holds another case; choose another --name", tools::shown(&taken));
        }
        let (path, text) = match set.as_grid(&specimen.history).filter(|_| !specimen.needs_sanitizer) {
            Some(grid) => {
                let text = set.write_grid(&grid);
                // The answer goes first: the `.in` makes the case.
                tools::write(&path("ans"), format!("{}\n", builtin.reference_answer(&text)))?;
                (path(GRID_EXTENSION), text)
            }
            None => (path(history_file::EXTENSION), HistoryFile::of(specimen).text()?),
        };
        tools::write(&path, text)?;
        Ok(Self { builtin, group, name: name.into(), path })
    }

    /// Its grid, unless it is a history.
    pub(crate) fn grid(&self) -> anyhow::Result<Option<Grid>> {
        if self.path.extension().is_some_and(|extension| extension == history_file::EXTENSION) {
            return Ok(None);
        }
        let (puzzle, text) = (self.builtin.to_puzzle(), tools::read(&self.path)?);
        let input = puzzle.read(&text[..], Sizes::Judge).with_context(|| tools::shown(&self.path))?;
        ensure!(
            puzzle.write(&input).as_bytes() == text,
            "{} is not clean judge text",
            tools::shown(&self.path)
        );
        Ok(Some(input.all_grids()[0].clone()))
    }

    pub(crate) fn specimen(&self) -> anyhow::Result<Specimen> {
        let Some(grid) = self.grid()? else {
            let (specimen, _) = HistoryFile::read(&self.path)?;
            let (puzzle, folder) = (specimen.builtin.name, self.builtin.name);
            ensure!(
                puzzle == folder,
                "{} is for {puzzle}, but lies among {folder}'s cases",
                tools::shown(&self.path)
            );
            return Ok(specimen);
        };
        Ok(Specimen::new(self.builtin, SolverSet::new(self.builtin).history_of([&grid])))
    }

    /// Fails unless the stored answers, the reference and every solver agree.
    pub fn verify(&self, store: &Store) -> anyhow::Result<()> {
        let specimen = self.specimen()?;
        self.verify_answers()?;
        specimen.verify(store)
    }

    fn verify_answers(&self) -> anyhow::Result<()> {
        if self.grid()?.is_some() {
            let stored = tools::read_text(&self.path.with_extension("ans"))?;
            let (stored, answer) =
                (stored.trim(), self.builtin.reference_answer(&tools::read_text(&self.path)?));
            ensure!(
                stored == answer.to_string(),
                "the .ans file says {stored}, but the reference says {answer}"
            );
            return Ok(());
        }
        let ((specimen, stored), set) = (HistoryFile::read(&self.path)?, SolverSet::new(self.builtin));
        let told = |answer: Option<i64>| answer.map_or("no answer".into(), |answer| answer.to_string());
        for ((feed, stored), number) in specimen.history.feeds.iter().zip(stored).zip(1..) {
            let answer = history_file::answer(&set, feed);
            ensure!(
                stored == answer,
                "input {number} has {}, but the reference gives {}",
                told(stored),
                told(answer)
            );
        }
        Ok(())
    }
}
