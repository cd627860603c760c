//! Which characters or words the samples have, simplest first.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::sample::number;

/// Tiles that are simplest by custom, in this order.
const USUAL_TILES: [&str; 3] = [".", "#", "0"];

/// This many letters are a text, in which none has a role of its own.
pub(super) const MANY_LETTERS: usize = 8;

/// A letter is rare if the commonest comes this many times as often.
const RARITY: usize = 3;

/// In the order of their codes.
pub(super) fn characters(words: &[&str]) -> Vec<char> {
    let mut ascii = [false; 128];
    let mut others = BTreeSet::new();
    for character in words.iter().flat_map(|word| word.chars()) {
        if character.is_ascii() {
            ascii[character as usize] = true;
        } else {
            others.insert(character);
        }
    }
    (0..128).filter(|&code| ascii[usize::from(code)]).map(char::from).chain(others).collect()
}

/// The different words, simplest first, unless they are more than `most`.
pub(super) fn tiles(words: &[&str], most: usize) -> Option<Vec<String>> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for word in words {
        *counts.entry(word).or_default() += 1;
        if counts.len() > most {
            return None;
        }
    }
    let mut tiles: Vec<&str> = counts.keys().copied().collect();
    tiles.sort_unstable();
    if tiles.iter().all(|tile| number(tile).is_some()) {
        // 0, 1, -1, 2, and so on.
        tiles.sort_by_key(|tile| number(tile).map(|value| (value.abs(), value < 0)));
    } else if tiles.iter().all(|tile| tile.chars().all(char::is_alphabetic)) {
        if tiles.len() < MANY_LETTERS {
            // A rare letter is no ground, so it comes last.
            let commonest = counts.values().copied().max().unwrap_or(0);
            let is_rare = |tile: &&str| RARITY * counts[tile] <= commonest;
            tiles.sort_by_key(is_rare);
        }
    } else {
        let by_custom =
            |tile| USUAL_TILES.iter().position(|&usual| usual == tile).unwrap_or(USUAL_TILES.len());
        tiles.sort_by_key(|&tile| (by_custom(tile), Reverse(counts[tile])));
    }
    Some(tiles.into_iter().map(Into::into).collect())
}

/// Simplest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum CharacterClass {
    Lowercase,
    Uppercase,
    Digit,
    Other,
}

impl CharacterClass {
    fn of(character: char) -> Self {
        match character {
            _ if character.is_lowercase() => Self::Lowercase,
            _ if character.is_uppercase() => Self::Uppercase,
            '0'..='9' => Self::Digit,
            _ => Self::Other,
        }
    }
}

/// The characters of a text, simplest first. Where they show much of an alphabet or of the digits, all of it.
pub(super) fn alphabet(mut characters: Vec<char>, is_complete: bool) -> Vec<char> {
    for class in ['0'..='9', 'A'..='Z', 'a'..='z'] {
        let seen = characters.iter().filter(|seen| class.contains(seen)).count();
        if !is_complete && seen >= MANY_LETTERS {
            characters.extend(class);
        }
    }
    characters.sort_by_key(|&sign| (CharacterClass::of(sign), sign));
    characters.dedup();
    characters.retain(|sign| !sign.is_whitespace() && !sign.is_control());
    characters
}
