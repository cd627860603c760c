//! The functions that a source defines at its top level and in its top-level classes.

use super::tokens::{Tokens, is_word, outermost, split_bracket};

/// A statement up to its `;`, or up to the end of its block.
#[derive(Clone, Copy)]
pub(crate) struct Declaration<'a> {
    /// What stands before the block.
    pub(crate) head: Tokens<'a>,
    /// What the braces enclose.
    pub(crate) body: Tokens<'a>,
    /// The class that it stands in.
    pub(crate) owner: Option<&'a str>,
}

#[derive(Clone)]
pub(crate) struct Callable<'a> {
    pub(crate) owner: Option<&'a str>,
    pub(crate) name: &'a str,
    pub(crate) is_public: bool,
    /// Without `self`.
    pub(crate) parameters: Vec<Parameter<'a>>,
    /// The whole signature. In a function without a block, the code too.
    pub(crate) head: Tokens<'a>,
    /// The part of `head` after the parameters.
    pub(crate) tail: Tokens<'a>,
    pub(crate) body: Tokens<'a>,
    /// The comment that gives its types, in a language that has no other place for them.
    pub(crate) type_comment: &'a str,
}

#[derive(Clone)]
pub(crate) struct Parameter<'a> {
    pub(crate) name: &'a str,
    /// Its name and type, without its default value.
    pub(crate) tokens: Tokens<'a>,
    pub(crate) is_optional: bool,
}

/// Which of a parameter's words is its name.
#[derive(Clone, Copy)]
pub(crate) enum NameStands {
    First,
    Last,
}

impl<'a> Declaration<'a> {
    /// As a public function with this name, list of parameters and rest of the head.
    pub(crate) fn function(
        self,
        name: &'a str,
        (parameters, tail): (Tokens<'a>, Tokens<'a>),
        name_stands: NameStands,
    ) -> Callable<'a> {
        let Self { head, body, owner } = self;
        let parameters = split_list(parameters).filter_map(|tokens| Parameter::read(tokens, name_stands));
        let parameters = parameters.collect();
        Callable { owner, name, is_public: true, parameters, head, tail, body, type_comment: "" }
    }

    /// As a function whose name follows a keyword, such as `fn`.
    pub(crate) fn function_after(self, keyword: &str) -> Option<Callable<'a>> {
        let (at, _) = outermost(self.head).find(|&(_, token)| token == keyword)?;
        let (name, rest) = self.head[at + 1..].split_first()?;
        let open = rest.iter().position(|&token| token == "(")?;
        Some(self.function(name, split_bracket(&rest[open..])?, NameStands::First))
    }

    /// As a function whose name follows its result's type, as in C.
    pub(crate) fn function_after_type(self) -> Option<Callable<'a>> {
        let open = self.start_of_parameters()?;
        let name = self.head[..open].last().filter(|name| is_word(name))?;
        Some(self.function(name, split_bracket(&self.head[open..])?, NameStands::Last))
    }

    /// The first `(` that belongs neither to an annotation nor to a variable's value.
    fn start_of_parameters(self) -> Option<usize> {
        for (at, token) in outermost(self.head) {
            if token == "=" {
                break;
            }
            let follows_annotation = matches!(self.head[..at], [.., "@", _] | [.., "__attribute__"]);
            if token == "(" && !follows_annotation {
                return Some(at);
            }
        }
        None
    }

    /// The name that follows one of the keywords, if the declaration has a block and is no function.
    pub(crate) fn class_name(self, keywords: &[&str]) -> Option<&'a str> {
        if self.body.is_empty() {
            return None;
        }
        let before_parameters = outermost(self.head).take_while(|&(_, token)| token != "(");
        let (at, _) = before_parameters.filter(|(_, token)| keywords.contains(token)).last()?;
        self.head.get(at + 1).copied().filter(|name| is_word(name))
    }
}

impl<'a> Parameter<'a> {
    fn read(all: Tokens<'a>, name_stands: NameStands) -> Option<Self> {
        let tokens = all.split(|&token| token == "=").next()?;
        let mut words = tokens.iter().copied().filter(|&token| is_word(token) && token != "mut");
        let name = match name_stands {
            NameStands::First => words.next()?,
            NameStands::Last => words.next_back()?,
        };
        if matches!(name, "self" | "cls" | "void") {
            return None;
        }
        let has_default = tokens.len() < all.len();
        let takes_the_rest = matches!(tokens, ["*" | ".", ..]);
        Some(Self { name, tokens, is_optional: has_default || takes_the_rest })
    }
}

/// Splits at the commas that neither brackets nor a generic type's `<` and `>` enclose.
fn split_list(tokens: Tokens<'_>) -> impl Iterator<Item = Tokens<'_>> {
    let mut depth = 0_usize;
    tokens.split(move |&token| {
        match token {
            "(" | "[" | "{" | "<" => depth += 1,
            ")" | "]" | "}" | ">" => depth = depth.saturating_sub(1),
            _ => {}
        }
        token == "," && depth == 0
    })
}

/// The declarations of a file, or of the body of the class `owner`.
pub(crate) fn declarations<'a>(tokens: Tokens<'a>, owner: Option<&'a str>) -> Vec<Declaration<'a>> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut open = None;
    for (at, token) in outermost(tokens).chain([(tokens.len(), ";")]) {
        match token {
            "{" => open = Some(at),
            ";" | "}" => {
                let declaration = match open.take() {
                    Some(open) => {
                        Declaration { head: &tokens[start..open], body: &tokens[open + 1..at], owner }
                    }
                    None => Declaration { head: &tokens[start..at], body: &[], owner },
                };
                if !declaration.head.is_empty() {
                    found.push(declaration);
                }
                start = at + 1;
            }
            _ => {}
        }
    }
    found
}

/// Applies `read` to each declaration at the top level, and to each member of the classes there.
/// It sees a class before its members.
pub(crate) fn functions<'a>(
    tokens: Tokens<'a>,
    class_keywords: &[&str],
    mut read: impl FnMut(Declaration<'a>) -> Option<Callable<'a>>,
) -> Vec<Callable<'a>> {
    let mut found = Vec::new();
    for declaration in declarations(tokens, None) {
        if let Some(function) = read(declaration) {
            found.push(function);
        } else if let Some(class) = declaration.class_name(class_keywords) {
            let members = declarations(declaration.body, Some(class));
            found.extend(members.into_iter().filter_map(&mut read));
        }
    }
    found
}
