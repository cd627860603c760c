//! Finds a line of a grid that was damaged in pasting.

use super::lines::{PastedLine, complexity, has_grid};

/// A row that has lost or gained a cell, or a sentence below a grid. Either would fit some far-fetched layout.
pub(super) fn damaged_line(lines: &[PastedLine]) -> Option<&PastedLine> {
    /// A mended sample is far simpler if its complexity is below this share of the damaged one's.
    const FAR_SIMPLER_PERCENT: usize = 60;

    let (last, above) = lines.split_last()?;
    let is_row = |line: &PastedLine| !line.text.contains(' ') || line.is_numbers();
    if last.is_sentence() && has_grid(above) && above.iter().all(is_row) {
        return Some(last);
    }
    let OddRow { odd, usual } = OddRow::among(lines)?;
    let mut mended = lines.to_vec();
    mended[odd].text.clone_from(&lines[usual].text);
    let is_far_simpler =
        complexity(&mended).saturating_mul(100) < complexity(lines).saturating_mul(FAR_SIMPLER_PERCENT);
    if is_far_simpler && has_grid(&mended) { Some(&lines[odd]) } else { None }
}

/// The indices of the one row that is not as wide as the others, and of one of those.
struct OddRow {
    odd: usize,
    usual: usize,
}

impl OddRow {
    /// `None` unless the first line has the number of the rows and their width.
    fn among(lines: &[PastedLine]) -> Option<Self> {
        /// Narrower lines are likelier to be records than a grid's rows.
        const NARROWEST_GRID: usize = 3;

        let header: Vec<usize> =
            lines.first()?.text.split(' ').filter_map(|word| word.parse().ok()).collect();
        let last = lines.len() - 1;
        if !header.contains(&last) {
            return None;
        }
        // One of the first two rows is a usual one.
        let mut candidates = (1..=last).take(2).filter(|&usual| header.contains(&lines[usual].width()));
        let Self { odd, usual } = candidates.find_map(|usual| Self::unlike(lines, usual))?;

        // Above or below a list of records, such a line is an array or a number of its own.
        let is_outer = odd == 1 || odd == last;
        let width = lines[odd].width();
        let has_own_meaning = header.contains(&width) || width == 1 || lines[usual].width() < NARROWEST_GRID;
        if is_outer && has_own_meaning && lines[odd].is_numbers() {
            return None;
        }
        Some(Self { odd, usual })
    }

    /// `None` unless just one row differs in width from this one.
    fn unlike(lines: &[PastedLine], usual: usize) -> Option<Self> {
        let width = lines[usual].width();
        let unlike: Vec<_> = (1..lines.len()).filter(|&row| lines[row].width() != width).collect();
        match unlike[..] {
            [odd] => Some(Self { odd, usual }),
            _ => None,
        }
    }
}
