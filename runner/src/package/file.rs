//! One file of a package.

pub(super) struct File {
    pub(super) path: String,
    pub(super) text: String,
    pub(super) is_script: bool,
}

impl File {
    pub(super) fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), is_script: false }
    }
}
