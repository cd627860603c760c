//! `cargo xtask bench`. Every speed is a ratio to a peer in the same run.

mod fuzzers;
mod hunt_report;
mod hunts;
mod options;
mod peers;
mod planted;
mod rates;
mod solvers;
mod stopwatch;
mod workloads;
mod worst;

pub(crate) use self::options::Bench;
use self::options::Part;
use gridiff_campaign::Status;

use crate::tools;

impl Bench {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        // Before the build, which takes minutes.
        let judged = self.tests.as_deref().map_or(Ok(vec![]), workloads::of_judge)?;
        let scratch = tempfile::tempdir()?;
        let (scratch, gridiff) = (scratch.path(), scratch.path().join("bin/gridiff"));
        if !matches!(self.part, Some(Part::Fuzz | Part::Rarity)) {
            tools::install(tools::checkout(), scratch)?;
        }
        for part in self.part.map_or(vec![Part::Solvers, Part::Hunt], |part| vec![part]) {
            match part {
                Part::Solvers => solvers::run(&self, &judged, scratch)?,
                Part::Hunt => hunts::run(&self, scratch)?,
                Part::Fuzz => fuzzers::run(&self.against, self.seed)?,
                Part::Rate => rates::run(&self, scratch, &gridiff)?,
                Part::Rare => planted::hunt("rare", &self, &gridiff)?,
                Part::Rarity => planted::measure_rarity(&self)?,
                Part::Slow => planted::hunt("slow", &self, &gridiff)?,
            }
        }
        Ok(Status::Clean)
    }
}
