//! The place of each variable in a layout: what holds it, and which numbers it may refer to.

use super::layout::{Form, GridView, Id, Item, Length, Part, Points, RepeatCount, RepeatItem, sizes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VariableRole {
    /// It has a share of a line.
    Part(Form),
    Cells(GridView),
    Points(Points),
    /// The number of repetitions of a repeat, which the input does not state.
    Repetitions,
}

#[derive(Clone, Debug)]
pub(crate) struct LayoutVariable {
    pub(crate) id: Id,
    pub(crate) role: VariableRole,
    /// The single words that stand before it on its line, in its block, or in the blocks around that.
    pub(super) visible: Vec<Id>,
    /// The first variable on its line.
    pub(super) first_on_line: Id,
    /// The repeats around it, outermost first.
    pub(super) blocks: Vec<Id>,
    pub(super) list: Option<EnclosingList>,
    /// Whether only the records of one kind have it.
    pub(super) is_of_kind: bool,
    /// Whether a length depends on it.
    pub(super) is_size: bool,
}

/// The repeat of one line whose records have a variable.
#[derive(Clone, Debug)]
pub(super) struct EnclosingList {
    pub(super) id: Id,
    pub(super) count: RepeatCount,
}

impl LayoutVariable {
    pub(super) fn starts_line(&self) -> bool {
        self.id == self.first_on_line
    }

    pub(super) fn shares_line_with(&self, other: &Self) -> bool {
        self.first_on_line == other.first_on_line
    }

    /// The number of its list's records, if the input states that.
    pub(super) fn list_length(&self) -> Option<Length> {
        self.list.as_ref()?.count.stated()
    }

    pub(super) fn is_word(&self) -> bool {
        self.role == VariableRole::Part(Form::Word)
    }

    /// Whether it counts lines or values, be it written or not.
    pub(super) fn is_count(&self) -> bool {
        self.is_size || matches!(self.role, VariableRole::Repetitions)
    }

    /// Whether it is a word of a header, and counts nothing.
    pub(super) fn is_parameter(&self) -> bool {
        self.is_word() && self.list.is_none() && !self.is_size
    }

    /// Whether its values are the characters of a word.
    pub(super) fn is_glued(&self) -> bool {
        matches!(
            self.role,
            VariableRole::Part(Form::Characters(_)) | VariableRole::Cells(GridView { is_spaced: false, .. })
        )
    }

    /// Whether this number alone counts the records of its list.
    pub(super) fn is_counted_by(&self, size: Id) -> bool {
        self.list_length() == Some(Length::of(size))
    }

    pub(crate) fn grid(&self) -> Option<GridView> {
        match self.role {
            VariableRole::Cells(grid) => Some(grid),
            _ => None,
        }
    }
}

/// In the order of the input.
pub(super) fn variables(layout: &[Item]) -> Vec<LayoutVariable> {
    let mut walk = VariableWalk { sizes: sizes(layout), ..VariableWalk::default() };
    walk.items(layout, None);
    walk.found
}

#[derive(Default)]
struct VariableWalk {
    sizes: Vec<Id>,
    visible: Vec<Id>,
    blocks: Vec<Id>,
    found: Vec<LayoutVariable>,
}

impl VariableWalk {
    fn items(&mut self, items: &[Item], list: Option<&RepeatItem>) {
        for item in items {
            match item {
                Item::Line(parts) => self.line(parts, list, false),
                Item::Kinds(kinds) => {
                    for kind in kinds {
                        self.scoped(|walk| walk.line(&kind.parts, list, true));
                    }
                }
                Item::Repeat(repeat) => self.repeat(repeat),
                Item::Points(points) => {
                    self.found.push(self.variable(points.id, VariableRole::Points(*points)))
                }
                Item::Blank => {}
            }
        }
    }

    fn repeat(&mut self, repeat: &RepeatItem) {
        if let Some(grid) = repeat.as_grid() {
            self.found.push(self.variable(grid.cells, VariableRole::Cells(grid)));
            return;
        }
        if repeat.count.stated().is_none() {
            self.found.push(self.variable(repeat.id, VariableRole::Repetitions));
        }
        self.blocks.push(repeat.id);
        let list = if repeat.is_list() { Some(repeat) } else { None };
        self.scoped(|walk| walk.items(&repeat.body, list));
        self.blocks.pop();
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outside = self.visible.len();
        walk(self);
        self.visible.truncate(outside);
    }

    fn line(&mut self, parts: &[Part], list: Option<&RepeatItem>, is_of_kind: bool) {
        for part in parts {
            for id in part.ids() {
                let list = list.map(|list| EnclosingList { id: list.id, count: list.count.clone() });
                let variable = self.variable(id, VariableRole::Part(part.form));
                self.found.push(LayoutVariable { first_on_line: parts[0].id, list, is_of_kind, ..variable });
            }
            if part.form == Form::Word {
                self.visible.push(part.id);
            }
        }
    }

    fn variable(&self, id: Id, role: VariableRole) -> LayoutVariable {
        LayoutVariable {
            id,
            role,
            visible: self.visible.clone(),
            first_on_line: id,
            blocks: self.blocks.clone(),
            list: None,
            is_of_kind: false,
            is_size: self.sizes.contains(&id),
        }
    }
}
