//! What may come next in a layout, going by a look at the samples. Reading them has the last word.

use super::cursor::Cursor;
use super::layout::{Count, Form, Id, Item, Length, Part, Points, Repeat, numbered};
use super::sample::{Line, number};

/// A longer line is an array.
const MOST_WORDS: usize = 8;
/// The single words that may stand before an array on its line.
const MOST_LEADING_WORDS: usize = 3;
/// Only this many of the latest numbers are tried as lengths.
const MOST_SIZES: usize = 10;
/// Fewer lines or words than this are listed one by one, unless a number counts them.
const LEAST_FIXED_LENGTH: usize = 3;
/// How far to look for a line that ends a list, or for the end of a run of similar lines.
const LOOKAHEAD: usize = 200;
const LAST_WORDS: [&str; 9] = ["end", "endofinput", "eof", "stop", "quit", "#", "*", ".", "$"];

/// The lengths that these numbers can state.
fn lengths(sizes: &[Id]) -> Vec<Length> {
    let mut found = Vec::new();
    for (index, &of) in sizes.iter().enumerate() {
        let linear = [(1, 0), (1, -1), (1, 1), (1, -2), (1, 2), (2, 0), (2, -1), (2, 1), (3, 0), (4, 0)];
        found.extend(linear.map(|(factor, offset)| Length::Linear { of, factor, offset }));
        found.extend([0, -1].map(|offset| Length::PowerOfTwo { of, offset }));
        found.push(Length::Product(of, of));
        for &earlier in &sizes[index.saturating_sub(2)..index] {
            found.extend([Length::Product(earlier, of), Length::Sum(earlier, of)]);
        }
    }
    found
}

/// A place in a layout, as each sample has reached it.
pub(super) struct Place<'s, 'a> {
    /// Shortest sample first.
    cursors: &'s [Cursor<'a>],
    sizes: Vec<Id>,
    lengths: Vec<Length>,
}

impl<'s, 'a> Place<'s, 'a> {
    pub(super) fn new(cursors: &'s [Cursor<'a>], visible: &[Id]) -> Self {
        let is_size = |&id: &Id| cursors.iter().all(|cursor| cursor.length(Length::of(id)).is_some());
        let mut sizes: Vec<_> = visible.iter().copied().filter(is_size).collect();
        sizes.drain(..sizes.len().saturating_sub(MOST_SIZES));
        // Nearly any expression can come to 1 or 2, so such a fit says nothing.
        let is_telling = |&length: &Length| {
            matches!(length, Length::Linear { factor: 1, offset: -1..=0, .. })
                || cursors.iter().any(|cursor| cursor.length(length) > Some(2))
        };
        Self { cursors, lengths: lengths(&sizes).into_iter().filter(is_telling).collect(), sizes }
    }

    /// The ways to read the next line, with ids from `first`.
    pub(super) fn lines(&self, first: Id) -> Vec<Vec<Part>> {
        // An empty array or list has no line, so one sample may show the line after it instead.
        let widest =
            self.cursors.iter().max_by_key(|cursor| cursor.rest().first().map(|line| line.words.len()));
        let mut found = vec![numbered([Form::Rest], first)];
        for cursor in
            [widest, self.cursors.get(self.cursors.len() / 2), self.cursors.last()].into_iter().flatten()
        {
            for forms in
                cursor.rest().first().map(|line| self.forms(cursor, &line.words, first)).unwrap_or_default()
            {
                let parts = numbered(forms, first);
                if !found.contains(&parts) {
                    found.push(parts);
                }
            }
        }
        found
    }

    fn forms(&self, cursor: &Cursor, words: &[&str], first: Id) -> Vec<Vec<Form>> {
        let value = |id: Id| match id.checked_sub(first) {
            Some(index) => number(words[index]),
            None => cursor.number(id),
        };
        // The lengths that equal `len`, after that many single words on this line.
        let stating = |leading: usize, len: usize| {
            let own = (first..first + leading).map(Length::of);
            let all = own.chain(
                self.lengths
                    .iter()
                    .copied()
                    .filter(move |length| leading == 0 || length.as_variable().is_some()),
            );
            all.filter(move |length| length.value(value) == Some(len as i64))
        };
        let around = |leading, array, trailing| {
            [vec![Form::Word; leading], vec![array], vec![Form::Word; trailing]].concat()
        };
        let (width, mut found) = (words.len(), Vec::new());
        if width <= MOST_WORDS {
            found.push(vec![Form::Word; width]);
            let characters = words[width - 1].chars().count();
            found.extend(
                stating(width - 1, characters).map(|length| around(width - 1, Form::Characters(length), 0)),
            );
            if width == 1 && characters >= LEAST_FIXED_LENGTH {
                found.push(vec![Form::Characters(Length::Fixed(characters as i64))]);
            }
        }
        if width >= LEAST_FIXED_LENGTH {
            found.push(vec![Form::Words(Length::Fixed(width as i64))]);
        }
        for (leading, trailing) in (0..=MOST_LEADING_WORDS).flat_map(|leading| [(leading, 0), (leading, 1)]) {
            let Some(len) = width.checked_sub(leading + trailing) else { continue };
            found.extend(stating(leading, len).map(|length| around(leading, Form::Words(length), trailing)));
            if leading > 0 && trailing == 0 && len % 2 == 0 {
                found.extend(stating(leading, len / 2).map(|length| around(leading, Form::Pairs(length), 0)));
            }
        }
        found
    }

    /// The counts of repeats that may start here.
    /// `outer_turns` is what the innermost open block has in the last sample.
    pub(super) fn counts(&self, outer_turns: Option<usize>) -> Vec<Count> {
        let fixed = self.fixed_counts(outer_turns).into_iter().map(|count| Length::Fixed(count as i64));
        let mut counts: Vec<_> = self.lengths.iter().copied().chain(fixed).map(Count::Stated).collect();
        counts.extend(self.last_lines().into_iter().map(Count::Until));
        counts.extend(outer_turns.is_none().then_some(Count::UntilEnd));
        counts.retain(|count| {
            self.cursors.iter().all(|cursor| cursor.rows(count).is_some())
                && self.cursors.iter().any(|cursor| cursor.rows(count).is_some_and(|rows| !rows.is_empty()))
        });
        counts
    }

    /// The runs of similar lines that start here, and an equal share of the rest for each turn.
    fn fixed_counts(&self, outer_turns: Option<usize>) -> Vec<usize> {
        let run = |likeness: fn(&Line) -> (usize, usize)| {
            let runs = self.cursors.iter().map(|cursor| {
                let rest = cursor.rest();
                rest.iter().take(LOOKAHEAD).take_while(|line| likeness(line) == likeness(&rest[0])).count()
            });
            runs.min().unwrap_or(0)
        };
        let left = self.cursors.last().map_or(0, |cursor| cursor.rest().len());
        let mut counts = vec![
            run(|line| (line.words.len(), 0)),
            run(|line| (line.words.len(), usize::from(number(line.words[0]).is_some()))),
            run(|line| (line.words.len(), line.words[0].len())),
            left / outer_turns.unwrap_or(1).max(1),
        ];
        counts.retain(|count| (LEAST_FIXED_LENGTH..LOOKAHEAD).contains(count));
        counts.sort_unstable();
        counts.dedup();
        counts
    }

    /// Lines that may end a repeat: the sample's last, and the first that has only 0 or only -1.
    fn last_lines(&self) -> Vec<Vec<String>> {
        let rest = self.cursors.first().map_or(&[][..], Cursor::rest);
        let is_filled_with =
            |line: &Line, filler| line.words.len() <= 4 && line.words.iter().all(|&word| word == filler);
        let is_closing = |line: &&Line| {
            let has_no_amount = line.words.iter().all(|word| number(word).is_some_and(|value| value <= 0));
            let is_last_word = LAST_WORDS.contains(&line.words.concat().to_lowercase().as_str());
            line.words.len() <= MOST_WORDS && (self.cursors.len() > 3 || has_no_amount || is_last_word)
        };
        let inner =
            ["0", "-1"].map(|filler| rest.iter().take(LOOKAHEAD).find(|line| is_filled_with(line, filler)));
        // In a few samples, a row of zeros is too easily taken for the end of a list.
        let inner = inner.into_iter().flatten().filter(|_| self.cursors.len() > 3);
        let lines = rest.last().filter(is_closing).into_iter().chain(inner);
        let mut found: Vec<Vec<_>> =
            lines.map(|line| line.words.iter().map(|&word| word.into()).collect()).collect();
        found.sort();
        found.dedup();
        found
    }

    /// Grids whose layers and rows are both stated.
    pub(super) fn layers(&self, id: Id) -> Vec<Item> {
        let repeat = |id, size, body| {
            Item::Repeat(Repeat { id, count: Count::Stated(Length::of(size)), body: vec![body] })
        };
        let is_row = |parts: &Vec<Part>| matches!(parts[..], [only] if only.length().and_then(Length::as_variable).is_some());
        let mut found = Vec::new();
        for row in self.lines(id + 2).into_iter().filter(is_row) {
            for (&layers, &rows) in
                self.sizes.iter().flat_map(|layers| self.sizes.iter().map(move |rows| (layers, rows)))
            {
                found.push(repeat(id, layers, repeat(id + 1, rows, Item::Line(row.clone()))));
            }
        }
        found
    }

    /// Lists of cells. Both sides must be stated: `N M` and M pairs is far more often a graph than a square
    /// grid.
    pub(super) fn points(&self, id: Id) -> Vec<Item> {
        let mut found = Vec::new();
        for (&rows, &cols) in self.sizes.iter().zip(self.sizes.iter().skip(1)) {
            for &count in self.sizes.iter().filter(|&&count| count != rows && count != cols) {
                let readings = [(false, 0), (false, 1), (true, 0), (true, 1)];
                found.extend(readings.map(|(col_first, base)| Points {
                    id,
                    rows,
                    cols,
                    count,
                    col_first,
                    base,
                }));
            }
        }
        found.into_iter().map(Item::Points).collect()
    }
}
