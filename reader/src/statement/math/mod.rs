//! The words and formulas of a statement: tokens, expressions, and the parser between them.

mod comparator;
mod cursor;
mod expr;
mod lexer;
mod lost;
mod parser;
mod plain;
mod token;

pub(super) use self::comparator::Comparator;
pub(super) use self::cursor::Cursor;
pub(super) use self::expr::{Expr, Function, MathTerm, Operator, Scope, is_index_letter};
pub(super) use self::lexer::Lexicon;
pub(super) use self::lost::{
    Subscripts, has_flat_power, restore_powers, restore_subscripts, restore_sure_powers, shows_exponents,
};
pub(super) use self::parser::through;
pub(super) use self::token::{Token, readable};
