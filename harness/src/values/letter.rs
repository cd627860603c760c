//! Every character as a choice.

use std::ops::RangeInclusive;

/// The simplest first. Stored cases depend on this order.
const RUNS: [RangeInclusive<char>; 9] = [
    'a'..='z',
    'A'..='Z',
    '0'..='9',
    ' '..='/',
    ':'..='@',
    '['..='`',
    '{'..='\u{d7ff}',
    '\0'..='\u{1f}',
    '\u{e000}'..=char::MAX,
];

/// There is no character for a surrogate.
pub(super) const LAST_CHOICE: u128 = char::MAX as u128 - 0x800;

/// The choices up to this one are the printable characters of ASCII.
pub(super) const LAST_PRINTABLE: u128 = 94;

fn len(run: &RangeInclusive<char>) -> u32 {
    u32::from(*run.end()) - u32::from(*run.start()) + 1
}

pub(super) fn of_choice(choice: u128) -> char {
    let mut left = choice as u32;
    for run in &RUNS {
        if left < len(run) {
            return char::from_u32(u32::from(*run.start()) + left).expect("no run has a surrogate");
        }
        left -= len(run);
    }
    unreachable!("no choice is beyond the last")
}

pub(super) fn choice_of(letter: char) -> u128 {
    let mut before = 0;
    for run in &RUNS {
        if run.contains(&letter) {
            return (before + u32::from(letter) - u32::from(*run.start())).into();
        }
        before += len(run);
    }
    unreachable!("the runs have every character")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_character_has_one_choice() {
        for letter in '\0'..=char::MAX {
            assert_eq!(of_choice(choice_of(letter)), letter);
        }
        assert_eq!([0, LAST_PRINTABLE, LAST_CHOICE].map(of_choice), ['a', '~', char::MAX]);
    }
}
