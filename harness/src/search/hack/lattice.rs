//! Small numbers whose weighted sums are multiples of given moduli, by the reduction of Lenstra, Lenstra and Lovász.
//!
//! All such lists of numbers form a lattice, and a reduced basis of it has short vectors. Each vector carries its sum
//! as a further coordinate. That counts for little at first and for ever more, so floating point is exact enough.

/// The sum of each number times its weight must be a multiple of the modulus, which is at most 2^64.
pub(super) struct Congruence {
    pub(super) weights: Vec<i128>,
    pub(super) modulus: i128,
}

/// The sums count this many bits more in each round.
const BITS_PER_ROUND: i32 = 8;

/// In the last round, a sum of 1 outweighs any vector that is of use.
const LAST_BITS: i32 = 16;

/// Two vectors change places if that shortens the first below this share of its squared length.
const WORTH_A_SWAP: f64 = 0.99;

/// Rounding errors could make a reduction go on for ever.
const MOST_STEPS: usize = 100_000;

struct Vector {
    numbers: Vec<i128>,
    sum: i128,
}

impl Vector {
    fn subtract(&mut self, other: &Self, times: i128) {
        for (number, part) in self.numbers.iter_mut().zip(&other.numbers) {
            *number -= times * part;
        }
        self.sum -= times * other.sum;
    }

    fn coordinates(&self, weight_of_sum: f64) -> Vec<f64> {
        let mut coordinates: Vec<_> = self.numbers.iter().map(|&number| number as f64).collect();
        coordinates.push(self.sum as f64 * weight_of_sum);
        coordinates
    }
}

/// `len` numbers from `-reach` to `reach`, not all 0, that meet all congruences. `None` if none are found.
pub(super) fn small_solution(len: usize, congruences: &[Congruence], reach: i64) -> Option<Vec<i64>> {
    let unit = |axis| Vector { numbers: (0..len).map(|place| i128::from(place == axis)).collect(), sum: 0 };
    let mut basis: Vec<_> = (0..len).map(unit).collect();
    for congruence in congruences {
        restrict(&mut basis, congruence);
    }
    let is_small = |vector: &Vector| vector.numbers.iter().all(|number| number.abs() <= reach.into());
    let solution = basis.into_iter().find(is_small)?;
    Some(solution.numbers.into_iter().map(|number| number as i64).collect())
}

/// Makes it a reduced basis of those vectors of its lattice that meet the congruence.
fn restrict(basis: &mut Vec<Vector>, Congruence { weights, modulus }: &Congruence) {
    for vector in basis.iter_mut() {
        let sum: i128 = vector.numbers.iter().zip(weights).map(|(number, weight)| number * weight).sum();
        vector.sum = sum % modulus;
    }
    basis.push(Vector { numbers: vec![0; weights.len()], sum: *modulus });
    let mut bits = -(modulus.ilog2() as i32);
    while bits < LAST_BITS {
        bits += BITS_PER_ROUND;
        reduce(basis, 2f64.powi(bits));
    }
    basis.retain(|vector| vector.sum == 0);
}

fn reduce(basis: &mut [Vector], weight_of_sum: f64) {
    // Of each vector that is done, the part at right angles to those before it, with its squared length.
    let mut done: Vec<(Vec<f64>, f64)> = Vec::new();
    for _ in 0..MOST_STEPS {
        let index = done.len();
        let (earlier, rest) = basis.split_at_mut(index);
        let Some(vector) = rest.first_mut() else { return };
        let mut upright = vector.coordinates(weight_of_sum);
        for (other, (direction, square)) in earlier.iter().zip(&done).rev() {
            let times = (dot(&upright, direction) / square).round();
            if times != 0.0 {
                vector.subtract(other, times as i128);
                upright = vector.coordinates(weight_of_sum);
            }
        }
        let mut along_last = 0.0;
        for (direction, square) in &done {
            along_last = dot(&upright, direction) / square;
            for (coordinate, part) in upright.iter_mut().zip(direction) {
                *coordinate -= along_last * part;
            }
        }
        let square = dot(&upright, &upright);
        if done.last().is_some_and(|(_, last)| square < (WORTH_A_SWAP - along_last * along_last) * last) {
            basis.swap(index - 1, index);
            done.pop();
        } else {
            done.push((upright, square));
        }
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(left, right)| left * right).sum()
}
