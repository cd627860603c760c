//! What has been declared so far, and the steps that every stage and every property shares.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::builder::{Builder, Unsatisfiable};
use crate::input::alphabet::Alphabet;
use crate::input::demand::Demand;
use crate::input::expr::{Expr, VarId};
use crate::input::layout::Encoding;
use crate::input::property::rule::{Property, Rule};
use crate::input::schema::Schema;
use crate::input::spec::{Origin, Stated, Symbols};
use crate::input::variable::{Count, GridKind, Inequality, ROOT, VariableKind};

/// An error is a cause. Its origin is the compiler's at that time.
pub(crate) type Compiled<T> = Result<T, String>;

const MOST_VARIABLES: usize = 200;
const MOST_SYMBOLS: usize = 256;

/// An array whose length is not stated, and which does not end a line of other values.
#[derive(Clone, Copy)]
pub(super) struct Unmarked {
    pub(super) len: VarId,
    /// If so, a blank line can stand for it.
    pub(super) has_own_line: bool,
}

pub(crate) struct Compiler {
    pub(super) builder: Builder,
    /// That of the part that is being compiled.
    pub(super) origin: Origin,
    /// An array's name stands for the variable of its values.
    names: HashMap<String, VarId>,
    /// By variable, the origin of the line that declares it.
    declarations: Vec<Origin>,
    /// The variables whose characters a function gets as a list, and not as a string.
    pub(super) listed: HashSet<VarId>,
    /// The names that so far stand only in a length that the text shows without stating it.
    pub(super) unwritten: HashSet<VarId>,
    /// The variables that a line allows to be 0, as in `0 <= |S|`.
    pub(super) stated_from_zero: HashSet<VarId>,
    /// The unstated lengths of the arrays that nothing would show if they were empty.
    pub(super) unmarked: Vec<Unmarked>,
    /// By variable, how often it has certain values, and the last origin that says so.
    pub(super) counts: HashMap<VarId, Stated<Vec<Count>>>,
    /// Each variable whose values are looked for in a pool, with that pool.
    pub(super) seekers: Vec<(VarId, usize)>,
}

impl Compiler {
    pub(super) fn new(encoding: Encoding, origin: Origin) -> Self {
        Self {
            builder: Builder::new(encoding),
            origin,
            names: HashMap::new(),
            declarations: vec![],
            listed: HashSet::new(),
            unwritten: HashSet::new(),
            stated_from_zero: HashSet::new(),
            unmarked: vec![],
            counts: HashMap::new(),
            seekers: vec![],
        }
    }

    pub(crate) fn schema(&self) -> &Schema {
        &self.builder.schema
    }

    pub(super) fn known(&self, name: &str) -> Option<VarId> {
        self.names.get(name).copied()
    }

    pub(super) fn variable(&self, name: &str) -> Compiled<VarId> {
        if let Some(var) = self.known(name) {
            return Ok(var);
        }
        // As in `a_i` for `A`.
        let stem = name.split('_').next().unwrap_or_default();
        let unknown = format!("`{name}` stands on no earlier line of the input");
        match self.names.keys().filter(|known| known.eq_ignore_ascii_case(stem)).min() {
            Some(meant) => Err(format!("{unknown}; did you mean `{meant}`?")),
            None => Err(unknown),
        }
    }

    /// Gives the name to a variable that has just been declared.
    pub(super) fn register(&mut self, name: &str, var: VarId) -> Compiled<()> {
        self.declarations.resize(self.schema().variables.len(), self.origin.clone());
        if var > MOST_VARIABLES {
            return Err(format!("a schema may have at most {MOST_VARIABLES} names"));
        }
        match self.names.insert(name.into(), var) {
            Some(_) => Err(format!("`{name}` stands on an earlier line too")),
            None => Ok(()),
        }
    }

    /// Blames the variable's declaration for the errors that follow.
    pub(super) fn turn_to(&mut self, var: VarId) {
        if let Some(origin) = self.declarations.get(var) {
            self.origin = origin.clone();
        }
    }

    /// Each of the symbols, if they are fit to be some.
    pub(super) fn checked_symbols(&self, symbols: &Symbols) -> Compiled<Vec<String>> {
        let symbols = symbols.each();
        if !(1..=MOST_SYMBOLS).contains(&symbols.len()) {
            return Err(format!("there must be 1 to {MOST_SYMBOLS} symbols"));
        }
        let codec = self.schema().codec();
        for (index, symbol) in symbols.iter().enumerate() {
            if symbol.is_empty() || !symbol.chars().all(|letter| codec.allows_in_symbol(letter)) {
                return Err(format!("{symbol:?} cannot be a symbol: it is empty or has a blank"));
            }
            if symbols[..index].contains(symbol) {
                return Err(format!("`{symbol}` is listed twice"));
            }
        }
        Ok(symbols)
    }

    /// A second list narrows the first.
    pub(super) fn give_symbols(&mut self, var: VarId, symbols: &Symbols) -> Compiled<()> {
        let each = self.checked_symbols(symbols)?;
        if !self.schema()[var].limits.is_empty() {
            return Err(format!("`{}` is a size, and cannot have symbols", self.schema()[var].name));
        }
        if self.schema()[var].has_symbols() {
            for symbol in &each {
                self.value_of(var, symbol)?;
            }
        } else {
            self.builder.schema.variables[var].has_characters = matches!(symbols, Symbols::Characters(_));
        }
        let variable = &mut self.builder.schema.variables[var];
        variable.alphabet = Alphabet::of_symbols(each);
        variable.symbols_origin = Some(self.origin.clone());
        if let VariableKind::Grid(grid) = &mut variable.kind {
            grid.shape.wall = variable.alphabet.value("#");
        }
        Ok(())
    }

    /// The value of the variable that is written so.
    pub(crate) fn value_of(&self, var: VarId, written: &str) -> Compiled<i64> {
        let variable = &self.schema()[var];
        variable.value(written).ok_or_else(|| format!("`{}` cannot be `{written}`", variable.name))
    }

    /// Fails if the expression calculates with a symbol.
    pub(crate) fn require_numbers(&self, expr: &Expr) -> Compiled<()> {
        for var in expr.leaves().into_iter().filter_map(Expr::as_variable) {
            let variable = &self.schema()[var];
            if variable.has_symbols() {
                let name = &variable.name;
                return Err(format!(
                    "`{name}` has symbols, so it can only be equal to one or differ from one"
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn require_whole_number(&self, var: VarId) -> Compiled<()> {
        if self.schema()[var].decimals.is_some() {
            return Err(format!("`{}` has decimals, and this needs a whole number", self.schema()[var].name));
        }
        self.require_numbers(&Expr::Value(var))
    }

    /// The grid or the list that holds the variable's values.
    pub(crate) fn array_of(&self, var: VarId) -> Compiled<VarId> {
        match self.schema().holder(var) {
            ROOT => Err(format!("`{}` is a single value, and no array", self.schema()[var].name)),
            array => Ok(array),
        }
    }

    pub(crate) fn grid_mut(&mut self, var: VarId) -> Compiled<&mut GridKind> {
        let variable = &mut self.builder.schema.variables[var];
        match &mut variable.kind {
            VariableKind::Grid(grid) => Ok(grid),
            _ => Err(format!("`{}` is no grid", variable.name)),
        }
    }

    /// The number of values in the array.
    pub(crate) fn size_of(&self, array: VarId) -> Expr {
        let lengths = self.schema()[array].lengths().iter().filter(|len| **len != 1.into());
        lengths.cloned().reduce(|one, other| one * other).unwrap_or(1.into())
    }

    /// The number from which the variable counts: 0 if its bounds say so, and else 1.
    pub(crate) fn first_number(&self, var: VarId) -> Compiled<i64> {
        self.require_whole_number(var)?;
        Ok(i64::from(self.schema()[var].alphabet.span().min != 0))
    }

    pub(super) fn constrain(&mut self, inequality: Inequality) -> Compiled<()> {
        for version in self.aligned(inequality)? {
            self.builder.schema.stated.push(Stated::new(version.clone(), self.origin.clone()));
            self.builder.constrain(version)?;
        }
        Ok(())
    }

    pub(super) fn at_most(&mut self, left: Expr, right: Expr) -> Compiled<()> {
        self.constrain(Inequality::AtMost(left, right))
    }

    /// Adds `left <= right`, which follows from a property.
    pub(crate) fn imply(&mut self, left: Expr, right: Expr) -> Compiled<()> {
        self.at_most(left, right).map_err(|_| "no input can have this property".into())
    }

    /// Makes each value of the scalar meet the demand.
    pub(crate) fn demand(&mut self, var: VarId, demand: impl Demand + 'static) {
        self.builder.schema.variables[var].demands.push(Stated::new(Arc::new(demand), self.origin.clone()));
    }

    /// Makes the property hold for these variables: one grid, or fields of one list.
    pub(crate) fn require(&mut self, property: impl Property, members: Vec<VarId>) {
        self.require_on(property, members, None);
    }

    /// The same for variables that refer to a grid beside them.
    pub(crate) fn require_on(&mut self, property: impl Property, members: Vec<VarId>, grid: Option<VarId>) {
        let rule = Rule { property: Arc::new(property), members, grid, origin: self.origin.clone() };
        self.builder.schema.rules.push(rule);
    }

    /// Draws the consequences of the constraints so far. Each variable's alphabet then has its true bounds.
    pub(super) fn narrow(&mut self) -> Compiled<()> {
        if let Err(Unsatisfiable(var)) = self.builder.narrow() {
            self.turn_to(var);
            return Err(format!("the constraints leave `{}` no value", self.schema()[var].name));
        }
        Ok(())
    }
}
