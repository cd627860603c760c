//! `cargo xtask verify`: every small grid through every solver.

mod proof;
mod prove;

use std::num::NonZeroUsize;

use anyhow::{Context, ensure};
use gridiff_campaign::{Shard, Shardable, Status, results};
use gridiff_puzzles::Builtin;

pub(crate) use self::proof::Proof;
use self::proof::{Plan, Size};
use self::prove::prove;
use crate::args::one_or_all;
use crate::project::Checkout;
use crate::tools;

/// `--quick` stops each puzzle before this many grids.
const QUICK_GRIDS: u128 = 400_000;

/// No more can be counted, let alone run.
const MOST_GRIDS: u128 = 1 << 50;

/// The grids of a larger `--size` are not even counted.
const MOST_CELLS: usize = 100;

/// Run every valid grid up to a cell bound through every solver and back end
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask verify\n  cargo xtask verify dream --size 4x4 --shard 17/1000"
)]
pub(crate) struct Verify {
    /// One puzzle [default: all]
    #[arg(value_parser = crate::args::puzzle_named)]
    puzzle: Option<&'static Builtin>,
    /// Smaller bounds, which take seconds
    #[arg(long)]
    quick: bool,
    /// Only this size, whatever the bound
    #[arg(long, value_name = "RxC", value_parser = size, requires = "puzzle", conflicts_with = "quick")]
    size: Option<Size>,
    /// Only this part of the work. A finished shard is not run again
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Threads [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

fn size(text: &str) -> Result<Size, &'static str> {
    const EXPECTED: &str = "expected ROWSxCOLS, such as 4x4";
    let (rows, cols) = text.split_once('x').ok_or(EXPECTED)?;
    let rows = rows.parse().map_err(|_| EXPECTED)?;
    let cols = cols.parse().map_err(|_| EXPECTED)?;
    Ok((rows, cols))
}

impl Verify {
    pub(crate) fn run(self, checkout: &Checkout) -> anyhow::Result<Status> {
        let workspace = &checkout.workspace;
        let mut plan =
            Plan { commit: workspace.commit()?, sizes: Default::default(), planted: workspace.planted() };
        for builtin in one_or_all(self.puzzle) {
            plan.sizes.insert(builtin.name.into(), self.sizes(builtin)?);
        }
        let path = workspace.results(&Shard::file_name(self.shard, "verify"));
        let _lock = results::lock(&path)?;
        let earlier = results::resume(&path, |earlier: &Proof| {
            earlier.plan == plan && (!earlier.finished || self.shard.is_some())
        })?;
        let mut proof = earlier.unwrap_or_else(|| Proof::new(plan, self.shard.unwrap_or(Shard::WHOLE)));
        if !proof.finished {
            let jobs = self.jobs.map_or_else(tools::cores, usize::from);
            prove(checkout, &mut proof, &path, jobs)
                .context("verifying stopped; the same command goes on from here")?;
        }
        let (report, status) = proof.report()?;
        println!("{report}\nAs JSON: {}", tools::shown(&path));
        ensure!(proof.finished, "interrupted");
        Ok(status)
    }

    fn sizes(&self, builtin: &'static Builtin) -> anyhow::Result<Vec<Size>> {
        let shape = builtin.grid_shape();
        if let Some(size @ (rows, cols)) = self.size {
            ensure!(
                shape.rows.contains(&rows) && shape.cols.contains(&cols),
                "{} has no {rows}x{cols} grids",
                builtin.name
            );
            ensure!(
                rows * cols <= MOST_CELLS && builtin.count(size) <= MOST_GRIDS,
                "there are too many {rows}x{cols} grids to run"
            );
            return Ok(vec![size]);
        }
        let mut sizes = Vec::new();
        let mut total = 0;
        for cells in 1..=builtin.proved_cells {
            total += shape.sizes_with(cells).map(|size| builtin.count(size)).sum::<u128>();
            if self.quick && total > QUICK_GRIDS {
                break;
            }
            sizes.extend(shape.sizes_with(cells).filter(|&size| builtin.count(size) > 0));
        }
        Ok(sizes)
    }
}
