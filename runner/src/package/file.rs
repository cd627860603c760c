//! One file of a package.

pub(super) struct PackageFile {
    pub(super) path: String,
    pub(super) text: String,
    pub(super) is_script: bool,
}

impl PackageFile {
    pub(super) fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), is_script: false }
    }

    pub(super) fn script(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { is_script: true, ..Self::new(path, text) }
    }
}
