//! One stable sort for every type and key. The standard library's is compiled anew for each closure, and each copy
//! costs as much of a user's build as a whole file of ours.

/// The indices of the keys, from that of the least on. Equal keys keep their order.
pub(crate) fn rising_order(keys: &[i64]) -> Vec<usize> {
    let mut indexed: Vec<(i64, usize)> = keys.iter().copied().zip(0..).collect();
    indexed.sort_unstable();
    indexed.into_iter().map(|(_, index)| index).collect()
}

pub(crate) fn sort_by_number<T>(items: &mut Vec<T>, key: &dyn Fn(&T) -> i64) {
    let mut keys = Vec::new();
    let mut waiting = Vec::new();
    for item in std::mem::take(items) {
        keys.push(key(&item));
        waiting.push(Some(item));
    }
    for index in rising_order(&keys) {
        items.push(waiting[index].take().expect("each index comes once"));
    }
}

#[cfg(test)]
mod tests {
    use super::sort_by_number;

    #[test]
    fn equal_keys_keep_their_order() {
        let mut words = vec!["pear", "fig", "plum", "", "yam"];
        sort_by_number(&mut words, &|word| word.len() as i64);
        assert_eq!(words, ["", "fig", "yam", "pear", "plum"]);
    }
}
