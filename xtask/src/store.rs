//! Where cases, snapshots and fuzzers' files live.

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use gridiff_harness::{BUILTINS, Builtin, Grid, Lineup, PLANT_VARIABLE, Sizes};

use crate::tools;

const ROOT_VARIABLE: &str = "GRIDIFF_ROOT";

pub(crate) const REGRESSIONS: &str = "regressions";
pub(crate) const COVERAGE: &str = "coverage";
const GROUPS: [&str; 3] = ["samples", REGRESSIONS, COVERAGE];

/// The checkout or a scratch folder laid out like it, and the solvers that are judged there.
#[derive(clap::Args, Clone)]
pub struct Store {
    /// Keep cases, snapshots and fuzzers' files under this folder instead of the checkout
    #[arg(long, global = true, env = ROOT_VARIABLE, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Add a known mistake to the solvers, such as dream/stale-smell, to try the machinery
    #[arg(long, global = true, env = PLANT_VARIABLE, value_name = "PUZZLE/MISTAKE")]
    pub(crate) plant: Option<String>,
    /// The xtask executable, if that is not this process.
    #[arg(skip)]
    pub(crate) xtask: Option<PathBuf>,
}

/// A pair of `.in` and `.ans` files in `corpus/`.
#[derive(Clone)]
pub struct StoredCase {
    pub(crate) builtin: &'static Builtin,
    pub(crate) group: &'static str,
    pub(crate) name: String,
    pub(crate) path: PathBuf,
}

impl Store {
    /// The store that the environment names, for a test that knows where the xtask executable is.
    pub fn from_env(xtask: &str) -> Self {
        Self {
            root: std::env::var_os(ROOT_VARIABLE).map(PathBuf::from),
            plant: std::env::var(PLANT_VARIABLE).ok(),
            xtask: Some(xtask.into()),
        }
    }

    pub(crate) fn is_checkout(&self) -> bool {
        self.root.is_none()
    }

    pub(crate) fn path(&self, relative: impl AsRef<std::path::Path>) -> PathBuf {
        let root = self.root.as_deref().unwrap_or(tools::checkout());
        std::path::absolute(root).unwrap_or(root.into()).join(relative)
    }

    /// The folder of the insta snapshots.
    pub fn snapshots(&self) -> PathBuf {
        self.path("xtask/tests/snapshots")
    }

    pub(crate) fn results(&self, name: &str) -> PathBuf {
        self.path("fuzz/campaign").join(name)
    }

    pub(crate) fn artifacts(&self, target: &str) -> PathBuf {
        self.path("fuzz/artifacts").join(target)
    }

    pub(crate) fn lineup(&self, builtin: &Builtin) -> anyhow::Result<Lineup> {
        Lineup::named(builtin.name, self.plant.as_deref()).map_err(|error| anyhow!(error))
    }

    /// An xtask command line that works on this store.
    pub(crate) fn command(&self, words: &str) -> String {
        let root = self
            .root
            .iter()
            .map(|root| format!(" --root '{}'", root.display().to_string().replace('\'', r"'\''")));
        let plant = self.plant.iter().map(|plant| format!(" --plant {plant}"));
        format!("cargo xtask {words}{}", root.chain(plant).collect::<String>())
    }

    pub(crate) fn case(&self, builtin: &'static Builtin, group: &'static str, name: &str) -> StoredCase {
        let path = self.path(format!("corpus/{}/{group}/{name}.in", builtin.name));
        StoredCase { builtin, group, name: name.into(), path }
    }

    /// Every case of every puzzle.
    pub fn cases(&self) -> Vec<StoredCase> {
        let groups = BUILTINS.iter().flat_map(|&builtin| GROUPS.map(|group| (builtin, group)));
        let cases = groups.flat_map(|(builtin, group)| {
            let files = tools::entries(&self.path(format!("corpus/{}/{group}", builtin.name)));
            files.into_iter().filter_map(move |path| {
                Some(self.case(builtin, group, tools::file_name(&path).strip_suffix(".in")?))
            })
        });
        cases.collect()
    }

    /// The raw inputs with which the `parse` target starts.
    pub fn parse_seeds(&self) -> Vec<PathBuf> {
        tools::entries(&self.path("fuzz/seeds/parse"))
    }
}

impl StoredCase {
    /// `PUZZLE/GROUP/NAME`.
    pub fn id(&self) -> String {
        format!("{}/{}/{}", self.builtin.name, self.group, self.name)
    }

    pub(crate) fn grid(&self) -> anyhow::Result<Grid> {
        let (puzzle, text) = (self.builtin.puzzle(), tools::read(&self.path)?);
        let input = puzzle.read(&text[..], Sizes::Judge).with_context(|| tools::shown(&self.path))?;
        ensure!(
            puzzle.write(&input).as_bytes() == text,
            "{} is not clean judge text",
            tools::shown(&self.path)
        );
        Ok(input.grids()[0].clone())
    }

    /// Writes the text, and the reference's answer to it. The answer goes first: the `.in` makes the case.
    pub(crate) fn save(&self, text: &str) -> anyhow::Result<()> {
        tools::write(&self.path.with_extension("ans"), format!("{}\n", self.builtin.reference_answer(text)))?;
        tools::write(&self.path, text)
    }

    /// Fails unless the `.ans` file, the reference and every solver agree.
    pub fn verify(&self, store: &Store) -> anyhow::Result<()> {
        let (grid, stored) = (self.grid()?, tools::read_text(&self.path.with_extension("ans"))?);
        let answer = self.builtin.reference_answer(&tools::read_text(&self.path)?);
        ensure!(
            stored.trim() == answer.to_string(),
            "the .ans file says {}, but the reference says {answer}",
            stored.trim()
        );
        // A regression may be a hang, which must make its test red and not endless.
        if self.group == REGRESSIONS {
            store.isolated(self.builtin)?.confirm(&grid).map_err(|disagreement| anyhow!("{disagreement}"))?;
        }
        store.lineup(self.builtin)?.diff_across_edges(&grid).map_err(|disagreement| anyhow!("{disagreement}"))
    }
}
