//! Closures as subjects.

use std::time::{Duration, Instant};

use super::answer::Answer;
use super::argument::Argument;
use super::output;
use crate::input::{Schema, Sizes};

/// A closure or a function that answers an input. It takes the judge's text as `&str`, or else one
/// [`Argument`] for each name at the top level of the schema. It returns an [`Answer`].
///
/// `Arguments` only tells these forms apart, and is inferred.
pub trait Solve<Arguments>: Send + Sync {
    /// The output for a valid input, and the time of the call alone. `Err` says why the input does not fit the
    /// closure's arguments.
    fn solve(&self, schema: &Schema, text: &str) -> Result<(String, Duration), String>;
}

fn timed<Output: Answer>(call: impl FnOnce() -> Output) -> (String, Duration) {
    let started = Instant::now();
    let answer = call();
    let time = started.elapsed();
    (output::of(&answer), time)
}

impl<Function: Fn(&str) -> Output + Send + Sync, Output: Answer> Solve<String> for Function {
    fn solve(&self, _: &Schema, text: &str) -> Result<(String, Duration), String> {
        Ok(timed(|| self(text)))
    }
}

macro_rules! functions {
    ($(($($member:ident $item:ident),*))*) => {$(
        impl<Function, Output, $($member),*> Solve<($($member,)*)> for Function
        where
            Function: Fn($($member),*) -> Output + Send + Sync,
            Output: Answer,
            $($member: Argument),*
        {
            fn solve(&self, schema: &Schema, text: &str) -> Result<(String, Duration), String> {
                let input = schema.read(text.as_bytes(), Sizes::Judge).map_err(|error| error.to_string())?;
                match &schema.data(&input)[..] {
                    [$($item),*] => {
                        $(let $item = $member::from_datum($item)?;)*
                        Ok(timed(|| self($($item),*)))
                    }
                    values => Err(format!("it needs {} arguments, one for each name and repeated block", values.len())),
                }
            }
        }
    )*};
}

functions! {
    (A a)
    (A a, B b)
    (A a, B b, C c)
    (A a, B b, C c, D d)
    (A a, B b, C c, D d, E e)
    (A a, B b, C c, D d, E e, F f)
    (A a, B b, C c, D d, E e, F f, G g)
    (A a, B b, C c, D d, E e, F f, G g, H h)
}
