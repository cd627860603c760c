//! From files on which something failed to one small stored case for each bug.
//!
//! `fuzz`, `verify`, `crosscheck` and `minimize` all end here.

mod bug;
mod find;
mod ledger;
mod sighting;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use gridiff_puzzles::Builtin;
use gridiff_puzzles::histories::{History, Target};

use self::bug::Symptom;
use self::find::Triaged;
pub(crate) use self::find::{Finding, Findings};
use self::ledger::Ledger;
use self::sighting::{Sighting, Stage};
use crate::args::Sanitizer;
use crate::artifact::{is_artifact, records_failure};
use crate::case::StoredCase;
use crate::history_file::{self, HistoryFile};
use crate::replay::{Build, Replayer};
use crate::specimen::Specimen;
use crate::store::{COVERAGE, REGRESSIONS, Store};
use crate::{specimen_file, tools};

pub(crate) struct Triage<'a> {
    store: &'a Store,
    /// Whose files they are, where they do not tell; for raw text, the only puzzle to try.
    pub(crate) target: Option<Target>,
    /// `None` tries the sanitizer only if an artifact does not fail without it.
    pub(crate) sanitizer: Option<Sanitizer>,
    /// The name of the new case.
    pub(crate) name: Option<&'a str>,
    /// Whether a bug that already has a case, which it still fails, gets no second one.
    pub(crate) reuses_cases: bool,
    replayers: BTreeMap<(&'static str, Build), Replayer>,
}

/// A symptom's simplest sighting, and the files that show the symptom.
struct Lead {
    sighting: Sighting,
    files: Vec<PathBuf>,
}

impl<'a> Triage<'a> {
    pub(crate) fn new(store: &'a Store) -> Self {
        Self {
            store,
            target: None,
            sanitizer: None,
            name: None,
            reuses_cases: true,
            replayers: BTreeMap::new(),
        }
    }

    /// Keeps the histories on which a command failed as its artifacts, and then makes cases of them.
    pub(crate) fn of_failures(
        store: &'a Store,
        command: &str,
        failed: Vec<(&'static Builtin, History)>,
    ) -> anyhow::Result<Findings> {
        let mut files = Vec::new();
        for (builtin, history) in failed {
            let text = HistoryFile::of(&Specimen::new(builtin, history)).text()?;
            let file = store.artifacts(command).join(format!(
                "crash-{}.{}",
                tools::sha1(&text),
                history_file::EXTENSION
            ));
            tools::write(&file, text)?;
            files.push(file);
        }
        Ok(Findings::new(store, Self::new(store).run(&files)?, |_| true))
    }

    pub(crate) fn run(mut self, files: &[PathBuf]) -> anyhow::Result<Triaged> {
        let (mut leads, mut sighted) = (Vec::new(), BTreeSet::new());
        for seen in self.by_symptom(files)?.into_values() {
            sighted.extend(seen.iter().map(|(_, file)| file.clone()));
            leads.extend(self.lead(seen)?);
        }
        let (mut triaged, mut reproduced) = (Triaged::default(), Vec::new());
        for leads in bug::group(leads, |lead| lead.sighting.symptom()) {
            let mut files: Vec<_> = leads.iter().flat_map(|lead| lead.files.clone()).collect();
            files.sort();
            files.dedup();
            if let Some(find) = self.settle(leads, files.len())? {
                find.add_to(&mut triaged.finds);
                reproduced.extend(files);
            }
        }
        let ledger = Ledger::open(self.store)?;
        ledger.record(&reproduced)?;
        (triaged.unreproduced, triaged.passing) = files
            .iter()
            .filter(|file| !reproduced.contains(file))
            .cloned()
            .partition(|file| sighted.contains(file) || records_failure(file) && !ledger.has(file));
        Ok(triaged)
    }

    fn replayer(&mut self, builtin: &'static Builtin, build: Build) -> anyhow::Result<&Replayer> {
        if !self.replayers.contains_key(&(builtin.name, build)) {
            self.replayers
                .insert((builtin.name, build), Replayer::for_shrinking(self.store, builtin, build)?);
        }
        Ok(&self.replayers[&(builtin.name, build)])
    }

    /// The failures that the files show.
    fn by_symptom(
        &mut self,
        files: &[PathBuf],
    ) -> anyhow::Result<BTreeMap<Symptom, Vec<(Sighting, PathBuf)>>> {
        let mut seen = Vec::new();
        let mut wants_sanitizer = self.sanitizer == Some(Sanitizer::Address);
        for file in files {
            let specimens = specimen_file::load(file, self.target)?;
            let sightings = self.sightings(&specimens, Build::Plain)?;
            let may_need_it = is_artifact(file) || specimens.iter().any(|specimen| specimen.needs_sanitizer);
            wants_sanitizer |= self.sanitizer.is_none() && sightings.is_empty() && may_need_it;
            seen.push(sightings);
        }
        let mut by_symptom = BTreeMap::<_, Vec<_>>::new();
        for (file, mut sightings) in files.iter().zip(seen) {
            // A bad access may also give a wrong answer, by chance. The sanitizer's report is then the cause.
            if wants_sanitizer {
                let mut reported =
                    self.sightings(&specimen_file::load(file, self.target)?, Build::Sanitized)?;
                reported.retain(|sighting| sighting.symptom().needs_sanitizer());
                sightings = if reported.is_empty() { sightings } else { reported };
            }
            for sighting in sightings {
                by_symptom.entry(sighting.symptom()).or_default().push((sighting, file.clone()));
            }
        }
        Ok(by_symptom)
    }

    fn sightings(&mut self, specimens: &[Specimen], build: Build) -> anyhow::Result<Vec<Sighting>> {
        let mut sightings = Vec::new();
        for specimen in specimens {
            sightings.extend(Sighting::of(self.replayer(specimen.builtin, build)?, specimen)?);
        }
        Ok(sightings)
    }

    /// Shrinks the simplest few sightings of a symptom a little, since each ends in a local minimum of its own.
    fn lead(&mut self, mut seen: Vec<(Sighting, PathBuf)>) -> anyhow::Result<Option<Lead>> {
        const STARTS: usize = 3;
        const MOST_TRIES: usize = 8;
        let replayer = self.replayer(seen[0].0.builtin, seen[0].0.build)?;
        seen.sort_by_cached_key(|(sighting, _)| sighting.rank(&replayer.set));
        let (sightings, files): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
        let shrunk = sightings
            .into_iter()
            .take(MOST_TRIES)
            .filter_map(|sighting| sighting.shrunk(replayer, Stage::Rough).transpose());
        let shrunk = shrunk.take(STARTS).collect::<anyhow::Result<Vec<_>>>()?;
        Ok(shrunk
            .into_iter()
            .min_by_key(|sighting| sighting.rank(&replayer.set))
            .map(|sighting| Lead { sighting, files }))
    }

    /// Stores one case for the symptoms of one bug. `None` if it does not fail reliably.
    fn settle(&mut self, mut leads: Vec<Lead>, artifacts: usize) -> anyhow::Result<Option<Finding>> {
        leads.sort_by_cached_key(|lead| {
            lead.sighting.rank(&self.replayers[&(lead.sighting.builtin.name, lead.sighting.build)].set)
        });
        let others: Vec<_> =
            leads.iter().map(|lead| (lead.sighting.clone(), lead.files[0].clone())).collect();
        for Lead { sighting, .. } in leads {
            if let Some((case, sighting, new)) = self.case_for(&sighting)? {
                return Ok(Some(Finding {
                    new,
                    artifacts,
                    ..Finding::new(self.store, &case, &sighting, &others)
                }));
            }
        }
        Ok(None)
    }

    /// The bug's case, how that fails, and whether it is new.
    fn case_for(&mut self, bug: &Sighting) -> anyhow::Result<Option<(StoredCase, Sighting, bool)>> {
        if let Some((case, sighting)) = self.open_case(bug)? {
            return Ok(Some((case, sighting, false)));
        }
        eprintln!("Shrinking a failure of {}: {}.", bug.builtin.name, bug.failing.failure.detail);
        let replayer = self.replayer(bug.builtin, bug.build)?;
        let Some(sighting) = bug.shrunk(replayer, Stage::Final)? else { return Ok(None) };
        let (case, is_new) = self.store_case(&sighting)?;
        Ok(Some((case, sighting, is_new)))
    }

    /// A case that was stored for an earlier find, and that fails as this bug does.
    fn open_case(&mut self, bug: &Sighting) -> anyhow::Result<Option<(StoredCase, Sighting)>> {
        let mut cases = StoredCase::all(self.store)?;
        cases.retain(|case| {
            self.reuses_cases && case.builtin.name == bug.builtin.name && find::is_made_name(&case.name)
        });
        for case in cases {
            let specimen = case.specimen()?;
            if specimen.needs_sanitizer == bug.symptom().needs_sanitizer()
                && let Some(sighting) =
                    Sighting::confirmed(self.replayer(bug.builtin, bug.build)?, &specimen.history)?
                && sighting.symptom().may_be_bug_of(&bug.symptom())
            {
                return Ok(Some((case, sighting)));
            }
        }
        Ok(None)
    }

    /// The case with this history, and whether it had to be written.
    fn store_case(&self, sighting: &Sighting) -> anyhow::Result<(StoredCase, bool)> {
        let specimen = sighting.specimen();
        for case in StoredCase::all(self.store)? {
            if case.builtin.name == specimen.builtin.name
                && case.group != COVERAGE
                && case.specimen()?.is_same(&specimen)
            {
                case.save_snapshot(self.store)?;
                return Ok((case, false));
            }
        }
        let name = self.name.map_or_else(|| find::made_name(sighting), String::from);
        let case = StoredCase::create(self.store, REGRESSIONS, &name, &specimen)?;
        case.save_snapshot(self.store)?;
        Ok((case, true))
    }
}
