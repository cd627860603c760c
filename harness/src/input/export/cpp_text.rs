//! Pieces of C++ for a schema's parts. `validator.cpp` has what they call.

use crate::input::expr::{Expr, Operator, VarId};
use crate::input::schema::Schema;

/// Octal escapes keep any text a plain string, whatever follows them.
pub(super) fn literal(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        if byte == b' ' || byte.is_ascii_graphic() && !b"\"\\?".contains(&byte) {
            literal.push(char::from(byte));
        } else {
            literal += &format!("\\{byte:03o}");
        }
    }
    literal + "\""
}

/// C++ has no literals of 128 bits, and none for the least `long long`.
pub(super) fn number(value: i128) -> String {
    match i64::try_from(value) {
        Ok(small) if small != i64::MIN => format!("{small}LL"),
        _ => format!("wide({}, {}ULL)", number(value >> 64), value as u64),
    }
}

pub(crate) fn expression(expr: &Expr) -> String {
    match expr {
        &Expr::Number(value) => number(value),
        Expr::Value(var) | Expr::Index(var) => format!("now[{var}]"),
        Expr::Sum(index) => format!("sums[{index}]"),
        Expr::Recalled { var, list, shift } => format!("recalled({var}, now[{list}] + {shift})"),
        Expr::Held(pool) => format!("pools[{pool}].size"),
        Expr::Apply(operator, operands) => {
            let function = match operator {
                Operator::Add => "add",
                Operator::Subtract => "subtract",
                Operator::Multiply => "multiply",
                Operator::Divide => "divide",
                Operator::Remainder => "modulo",
                Operator::Power => "power",
                Operator::Min => "std::min<Wide>",
                Operator::Max => "std::max<Wide>",
            };
            format!("{function}({}, {})", expression(&operands[0]), expression(&operands[1]))
        }
    }
}

/// The variable's value in the C++ variable `record`.
pub(super) fn field(schema: &Schema, var: VarId) -> String {
    format!("record[{}]", schema[var].slot)
}

/// The statements between braces, a level deeper.
pub(super) fn braced(head: &str, statements: impl IntoIterator<Item = String>) -> String {
    let mut block = format!("{head} {{\n");
    for statement in statements {
        block += &format!("    {}\n", statement.replace('\n', "\n    "));
    }
    block + "}"
}
