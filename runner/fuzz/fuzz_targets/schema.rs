//! Any text is refused, or is a schema that reads back the inputs which it writes.

#![no_main]

use gridiff_harness::input::{Schema, Sizes};

/// The enumerator takes long over larger inputs, and the parser is what is under test.
const LARGEST: usize = 50;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(schema) = text.parse::<Schema>() else { return };
    for size in schema.enumerable_sizes().take(2).filter(|&size| size <= LARGEST) {
        for input in schema.inputs_of_size(size).take(3) {
            let written = schema.write(&input);
            if let Err(error) = schema.read(written.as_bytes(), Sizes::Judge) {
                panic!("{error}, in:\n{written}");
            }
        }
    }
});
