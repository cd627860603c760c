//! Any text is refused, or is a schema that prints as text of the same meaning, and reads back the inputs which it
//! writes.

#![no_main]

use gridiff_harness::input::Sizes;
use gridiff_harness::input::spec::Spec;

/// The enumerator takes long over larger inputs, and the parser is what is under test.
const LARGEST: usize = 50;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(spec) = text.parse::<Spec>() else { return };
    let Ok(schema) = spec.compile() else { return };
    let printed = spec.to_string();
    let parsed_again = printed.parse::<Spec>().unwrap_or_else(|error| panic!("{error}, in:\n{printed}"));
    assert!(parsed_again == spec, "this is another schema:\n{printed}");
    for size in schema.enumerable_sizes().take(2).filter(|&size| size <= LARGEST) {
        for input in schema.inputs_of_size(size).take(3) {
            let written = schema.write(&input);
            if let Err(error) = schema.read(written.as_bytes(), Sizes::Judge) {
                panic!("{error}, in:\n{written}");
            }
        }
    }
});
