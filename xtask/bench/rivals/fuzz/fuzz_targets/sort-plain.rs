#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use rivals::passing::*;

// A typed target would pass over each short input, and count that as an execution.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let numbers: [i32; LEN] = Unstructured::new(bytes).arbitrary().expect("any bytes will do");
    assert_eq!(naive_sorted(&numbers), sorted(&numbers));
});
