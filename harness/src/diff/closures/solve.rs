//! The forms that a closure may have.

use std::cell::OnceCell;

use super::answer::Answer;
use super::output;
use crate::diff::inputs::Argument;
use crate::input::{Datum, Input, Schema};

/// A valid input, in each form that is asked for. All closures share them.
pub struct Given<'a> {
    schema: &'a Schema,
    input: &'a Input,
    text: OnceCell<String>,
    data: OnceCell<Vec<Datum<'a>>>,
}

impl<'a> Given<'a> {
    pub(super) fn new(schema: &'a Schema, input: &'a Input) -> Self {
        Self { schema, input, text: OnceCell::new(), data: OnceCell::new() }
    }

    pub(super) fn text(&self) -> &str {
        self.text.get_or_init(|| self.schema.write(self.input))
    }

    fn data(&self) -> &[Datum<'a>] {
        self.data.get_or_init(|| self.schema.data(self.input))
    }

    fn argument<T: Argument>(&self, index: usize) -> Result<T, String> {
        T::from_datum(&self.data()[index])
            .map_err(|cause| format!("in `{}`, {cause}", self.schema.data_names()[index]))
    }

    fn expect_arguments(&self, count: usize) -> Result<(), String> {
        if self.data().len() == count {
            return Ok(());
        }
        let names = self.schema.data_names();
        Err(format!("it needs {} arguments, one for each of {}", names.len(), names.join(", ")))
    }
}

/// A closure or a function that answers an input. It takes the judge's text as `&str`, or else one
/// [`Argument`] for each name at the top level of the schema. It returns an [`Answer`].
///
/// `Arguments` only tells these forms apart, and is inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not fit a schema",
    note = "it takes `&str`, or owned integers, `char`, `String`, and `Vec`s, tuples and `Option`s of these",
    note = "it returns such a type too; after `.values()`, a result may have any type with `PartialEq` and `Debug`"
)]
pub trait Solve<Arguments>: Send + Sync {
    /// `Err` says why the input does not fit the closure's arguments.
    #[doc(hidden)]
    fn solve(&self, given: &Given) -> Result<String, String>;
}

impl<Function: Fn(&str) -> Output + Send + Sync, Output: Answer> Solve<String> for Function {
    fn solve(&self, given: &Given) -> Result<String, String> {
        Ok(output::of(&self(given.text())))
    }
}

macro_rules! functions {
    ($(($($member:ident $index:literal),*))*) => {$(
        impl<Function, Output, $($member),*> Solve<($($member,)*)> for Function
        where
            Function: Fn($($member),*) -> Output + Send + Sync,
            Output: Answer,
            $($member: Argument),*
        {
            fn solve(&self, given: &Given) -> Result<String, String> {
                given.expect_arguments([$($index),*].len())?;
                Ok(output::of(&self($(given.argument($index)?),*)))
            }
        }
    )*};
}

functions! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
