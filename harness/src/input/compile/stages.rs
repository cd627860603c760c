//! The order of compiling: the input's lines, then symbols, comparisons and properties. Each depends on those
//! before it: symbols say whether a row has spaces, and bounds which vertices a graph has.

use std::str::FromStr;

use super::compiler::{Compiled, Compiler};
use crate::input::callee::{Callee, Class};
use crate::input::layout::{Block, Encoding};
use crate::input::property::end;
use crate::input::schema::Schema;
use crate::input::spec::{Constraint, Origin, SchemaError, Spec};
use crate::input::value::Input;
use crate::input::variable::ROOT;

impl Spec {
    /// The schema that it states.
    pub fn compile(&self) -> Result<Schema, SchemaError> {
        let mut compiler = Compiler::new(self.encoding(), self.first_origin());
        compiler.run(self).map_err(|cause| SchemaError { origin: compiler.origin.clone(), cause })?;
        Ok(compiler.builder.schema)
    }

    fn encoding(&self) -> Encoding {
        let Some(names) = &self.arguments else { return Encoding::Lines };
        let class = self.class.clone().map(|name| Class { name, methods: vec![] });
        Encoding::Json(Callee { class, ..Callee::taking(&names.item) })
    }

    /// What is to blame where no one part is.
    fn first_origin(&self) -> Origin {
        match (&self.arguments, self.layout.first()) {
            (Some(arguments), _) => arguments.origin.clone(),
            (None, Some(block)) => block.origin.clone(),
            (None, None) => Origin::Line(1),
        }
    }
}

impl FromStr for Schema {
    type Err = SchemaError;

    fn from_str(text: &str) -> Result<Self, SchemaError> {
        text.parse::<Spec>()?.compile()
    }
}

impl Compiler {
    fn run(&mut self, spec: &Spec) -> Compiled<()> {
        if spec.layout.len() + spec.constraints.len() > Spec::MOST_LINES {
            return Err(format!("a schema has at most {} lines", Spec::MOST_LINES));
        }
        let layout = self.layout_and_symbols(spec)?;
        self.comparisons(spec)?;
        self.settle_empty_arrays(&layout)?;
        self.narrow()?;
        self.properties(spec)?;
        self.settle_pools()?;
        self.make_room_for_counts()?;
        self.narrow()?;
        self.require_bounds()?;
        self.note_cut_bounds();
        self.narrow()?;
        self.builder.schema.finish(layout);

        self.origin = spec.first_origin();
        let least = self.schema().least_elements();
        if least > Input::MOST_VALUES {
            return Err(format!(
                "even the smallest input has {least} values; the limit is {}",
                Input::MOST_VALUES
            ));
        }
        Ok(())
    }

    fn layout_and_symbols(&mut self, spec: &Spec) -> Compiled<Vec<Block>> {
        let mut layout = self.blocks(&spec.layout, ROOT)?;
        if self.schema().ids().is_empty() {
            return Err("the input has no values: its lines come first, as in `N M`".into());
        }
        for stated in &spec.constraints {
            if let Constraint::Symbols { names, symbols } = &stated.item {
                self.origin = stated.origin.clone();
                for name in names {
                    self.give_symbols(self.variable(name)?, symbols)?;
                }
            }
        }
        for stated in &spec.constraints {
            if let Constraint::Chain(chain) = &stated.item
                && let Some(names) = chain.decimal_names()
            {
                self.origin = stated.origin.clone();
                self.give_decimals(names, chain)?;
            }
        }
        self.settle_blocks(&mut layout)?;
        self.origin = spec.first_origin();
        self.schema().codec().check_layout(&layout)?;
        if let Some(mut callee) = self.schema().callee().cloned() {
            self.schema().describe(&mut callee, &layout);
            self.builder.schema.encoding = Encoding::Json(callee);
        }
        Ok(layout)
    }

    fn comparisons(&mut self, spec: &Spec) -> Compiled<()> {
        for stated in &spec.constraints {
            if let Constraint::Chain(chain) = &stated.item
                && chain.decimal_names().is_none()
            {
                self.origin = stated.origin.clone();
                self.chain(&self.without_decimals(chain)?)?;
            }
        }
        Ok(())
    }

    fn properties(&mut self, spec: &Spec) -> Compiled<()> {
        for stated in &spec.constraints {
            self.origin = stated.origin.clone();
            match &stated.item {
                Constraint::Element { name, indices, choice } => self.element(name, indices, choice)?,
                Constraint::Property { name, subjects, listed, assigned } => {
                    self.property(name, subjects, listed, assigned.as_ref())?;
                }
                Constraint::Symbols { .. } | Constraint::Chain(_) => {}
            }
        }
        end::link(&mut self.builder.schema.rules);
        Ok(())
    }
}
