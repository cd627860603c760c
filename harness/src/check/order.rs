//! The order in which a search tries its moves. A right search gives the same answer in any, but a wrong one may not.

/// A permutation of four moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order([usize; 4]);

impl Order {
    /// The moves as they are listed.
    pub const USUAL: Self = Self([0, 1, 2, 3]);

    /// All 24, the usual one first.
    pub fn all() -> impl Iterator<Item = Self> {
        let tuples = (0..256).map(|digits: usize| [6, 4, 2, 0].map(|shift| digits >> shift & 3));
        tuples.filter(|tuple| (0..4).all(|index| tuple.contains(&index))).map(Self)
    }

    pub fn arrange<T: Copy>(self, moves: [T; 4]) -> [T; 4] {
        self.0.map(|index| moves[index])
    }
}
