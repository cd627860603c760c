//! The two schemas of a problem that only some legal inputs describe.

use gridiff_harness::input::Schema;

pub(super) struct InferredSchemas {
    /// Reads much.
    pub(super) wide: Schema,
    /// Makes what is like those inputs.
    pub(super) narrow: Schema,
}

impl InferredSchemas {
    /// For inputs that are only text.
    pub(super) fn opaque() -> Self {
        Self { wide: Schema::opaque(), narrow: Schema::opaque() }
    }
}
