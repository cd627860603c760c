//! strsim, triple_accel and aho-corasick.

pub use strsim::jaro;

pub fn naive_jaro(one: &str, other: &str) -> f64 {
    let [one, other] = [one, other].map(|text| text.chars().collect::<Vec<_>>());
    let reach = (one.len().max(other.len()) / 2).saturating_sub(1);
    let mut is_taken = vec![false; other.len()];
    let mut matched = Vec::new();
    for (at, &letter) in one.iter().enumerate() {
        let mut near = at.saturating_sub(reach)..other.len().min(at + reach + 1);
        if let Some(place) = near.find(|&place| !is_taken[place] && other[place] == letter) {
            is_taken[place] = true;
            matched.push(letter);
        }
    }
    if matched.is_empty() {
        return f64::from(one == other);
    }
    let partners = other.iter().zip(is_taken).filter(|&(_, is_taken)| is_taken).map(|(letter, _)| letter);
    let swaps = matched.iter().zip(partners).filter(|(one, other)| one != other).count() / 2;
    let count = matched.len() as f64;
    (count / one.len() as f64 + count / other.len() as f64 + (count - swaps as f64) / count) / 3.0
}

pub fn rdamerau(one: &str, other: &str) -> usize {
    triple_accel::rdamerau(one.as_bytes(), other.as_bytes()) as usize
}

pub fn naive_rdamerau(one: &str, other: &str) -> usize {
    let [one, other] = [one, other].map(str::as_bytes);
    let mut table = vec![Vec::from_iter(0..=other.len())];
    for row in 1..=one.len() {
        table.push(vec![row]);
        for col in 1..=other.len() {
            let mut least = table[row - 1][col - 1] + usize::from(one[row - 1] != other[col - 1]);
            least = least.min(table[row - 1][col] + 1).min(table[row][col - 1] + 1);
            if row > 1 && col > 1 && one[row - 1] == other[col - 2] && one[row - 2] == other[col - 1] {
                least = least.min(table[row - 2][col - 2] + 1);
            }
            table[row].push(least);
        }
    }
    table[one.len()][other.len()]
}

/// Each pattern's index with each place where it starts, in either case.
pub fn matches(patterns: &[String], text: &str) -> Vec<(usize, usize)> {
    let automaton = aho_corasick::AhoCorasickBuilder::new().ascii_case_insensitive(true).build(patterns);
    let mut found: Vec<_> =
        automaton.find_overlapping_iter(text).map(|found| (found.pattern(), found.start())).collect();
    found.sort_unstable();
    found
}

pub fn naive_matches(patterns: &[String], text: &str) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    for (index, pattern) in patterns.iter().enumerate() {
        for (start, piece) in text.as_bytes().windows(pattern.len()).enumerate() {
            if piece.eq_ignore_ascii_case(pattern.as_bytes()) {
                found.push((index, start));
            }
        }
    }
    found
}
