//! Each number of the span comes once. The span is as wide as the array is long, so the test is that of `distinct`.

/// The values' ranks from `first` on, so that their order stays. This repairs a permutation, also one from
/// which elements were dropped. Of equal values the earlier gets the lower rank.
pub(crate) fn ranks(values: &[i64], first: i64) -> Vec<i64> {
    let mut by_value: Vec<_> = (0..values.len()).collect();
    by_value.sort_by_key(|&index| values[index]);
    let mut ranks = vec![0; values.len()];
    by_value.into_iter().zip(first..).for_each(|(index, rank)| ranks[index] = rank);
    ranks
}
