//! What a judge calls, where a solution is no whole program.

/// A function, or a class that is constructed and then called many times.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Callee {
    /// Those of the function, or of the class's constructor.
    pub arguments: Vec<Argument>,
    pub class: Option<Class>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    pub name: String,
    /// `None` if the solution gets the JSON value as it is.
    pub nodes: Option<Nodes>,
    /// Whether it is a list of such structures, and not one.
    pub is_repeated: bool,
}

/// A structure of nodes, which JSON has as a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nodes {
    LinkedList,
    /// A binary one, level by level, with `null` for a missing child.
    Tree,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub name: String,
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    pub name: String,
    pub arity: usize,
}

impl Callee {
    /// A function of plain arguments.
    pub fn taking(names: &[impl AsRef<str>]) -> Self {
        let plain = |name: &str| Argument { name: name.into(), nodes: None, is_repeated: false };
        Self { arguments: names.iter().map(|name| plain(name.as_ref())).collect(), class: None }
    }

    /// How many lines an input has.
    pub fn lines(&self) -> usize {
        if self.class.is_some() { 2 } else { self.arguments.len() }
    }

    pub fn names(&self) -> Vec<&str> {
        self.arguments.iter().map(|argument| &*argument.name).collect()
    }
}
