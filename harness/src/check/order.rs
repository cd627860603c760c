//! The order in which a search tries its moves. A right search gives the same answer in any, but a wrong one may not.

/// A permutation of four moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order([usize; 4]);

impl Order {
    /// The moves as they are listed.
    pub const USUAL: Self = Self([0, 1, 2, 3]);

    /// All 24, the usual one first.
    pub fn all() -> impl Iterator<Item = Self> {
        let in_base_four = |number: usize| [number / 64, number / 16 % 4, number / 4 % 4, number % 4];
        let is_permutation = |digits: &[usize; 4]| (0..4).all(|index| digits.contains(&index));
        (0..256).map(in_base_four).filter(is_permutation).map(Self)
    }

    pub fn arrange<T: Copy>(self, moves: [T; 4]) -> [T; 4] {
        self.0.map(|index| moves[index])
    }
}
