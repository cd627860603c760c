//! Which lane runs next, and for how long.

use super::lane::Lane;
use super::record::Record;

const LONGEST_SLICE: f64 = 120.0;
const SHORTEST_SLICE: f64 = 1.0;

/// One libFuzzer process's turn.
#[derive(Clone, Copy)]
pub(super) struct Slice<'a> {
    pub(super) lane: &'a Lane,
    pub(super) seconds: f64,
}

pub(super) struct Schedule<'a> {
    pub(super) lanes: &'a [Lane],
    /// By job.
    pub(super) running: Vec<Option<Slice<'a>>>,
    /// Whether the extra lanes still lack their build.
    pub(super) is_building: bool,
}

impl<'a> Schedule<'a> {
    /// The seconds of the lane's slices that are under way.
    fn promised(&self, lane: &Lane) -> f64 {
        self.running
            .iter()
            .flatten()
            .filter(|slice| slice.lane.name == lane.name)
            .map(|slice| slice.seconds)
            .sum()
    }

    fn is_due(&self, lane: &Lane, record: &Record) -> bool {
        let is_built = !lane.is_extra || !self.is_building;
        is_built && record.runs_left(lane).is_none_or(|left| left > 0 && self.promised(lane) == 0.0)
    }

    /// A slice of the lane that is furthest behind its share of the time.
    pub(super) fn next(&self, record: &Record) -> Option<Slice<'a>> {
        let used = |lane: &Lane| (record.tally(lane).seconds + self.promised(lane)) / lane.weight;
        let due = self.lanes.iter().filter(|lane| self.is_due(lane, record));
        let lane = due.min_by(|one, other| used(one).total_cmp(&used(other)))?;
        let weights: f64 = self.lanes.iter().map(|lane| lane.weight).sum();
        let planned = record.plan.planned_seconds;
        let share = planned * self.running.len() as f64 * lane.weight / weights;
        let left = planned - record.seconds;
        // Each lane gets a turn, even in a campaign of a second, or if its build comes late.
        let seconds = if used(lane) == 0.0 {
            share.min(planned)
        } else if left >= SHORTEST_SLICE / 2.0 {
            share.min(left)
        } else {
            return None;
        };
        Some(Slice { lane, seconds: seconds.min(LONGEST_SLICE).round().max(SHORTEST_SLICE) })
    }
}
