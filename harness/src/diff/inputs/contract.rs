//! All that the search, the fuzzer and the cases know of inputs. An input is its bytes.

use crate::check::Failure;
use crate::history::{Judgement, Outline};
use crate::input::{Random, Schema};
use crate::search::{Effort, Minimal};
use crate::values::NativeMutation;

pub struct Sample {
    pub(crate) bytes: Vec<u8>,
    /// Cells and elements.
    pub(crate) size: usize,
}

pub trait Inputs: Send + Sync {
    /// The greatest length that an input can have, if that is known.
    fn top(&self) -> Option<usize>;

    /// Those to try before any random one.
    fn firsts(&self) -> Vec<Vec<u8>>;

    /// A random one whose lists have about that length, or whose grid has about that many cells.
    fn of_length(&self, length: usize, random: &mut Random) -> Option<Sample>;

    /// One like this, of up to about that size. `None` if this turn has led to none.
    fn mutate(
        &self,
        bytes: &[u8],
        max_size: usize,
        native: NativeMutation,
        random: &mut Random,
    ) -> Option<Vec<u8>>;

    /// Something of both.
    fn cross(&self, one: &[u8], other: &[u8], random: &mut Random) -> Option<Vec<u8>>;

    /// The simplest input that is found on which `check` fails as it does on this one.
    fn shrink(
        &self,
        bytes: &[u8],
        failure: Failure,
        check: &(dyn Fn(&[u8]) -> Option<Failure> + Sync),
        effort: Effort,
    ) -> (Vec<u8>, Failure, Minimal);

    fn outline(&self, bytes: &[u8]) -> Outline;

    /// As a snapshot has it.
    fn text(&self, bytes: &[u8]) -> String;

    /// A line `name = value` for each value, unless the text has these already.
    fn named_values(&self, bytes: &[u8]) -> String;

    /// What its `.in` file holds.
    fn to_file(&self, bytes: &[u8]) -> String;

    /// `Err` says where and why it is no such file.
    fn of_file(&self, content: &[u8]) -> Result<Vec<u8>, String>;

    /// The schema whose inputs a proof goes through.
    fn schema_within(&self, constraints: Option<&str>) -> Result<Schema, String>;
}

/// Inputs that stand for values of a type.
pub(crate) trait Decode<T>: Inputs {
    /// The value and its size, or else what is to be said of the bytes.
    fn decode(&self, bytes: &[u8]) -> Result<(T, usize), Judgement>;
}
