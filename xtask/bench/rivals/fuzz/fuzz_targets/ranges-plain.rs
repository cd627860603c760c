#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use rivals::passing::*;

// A typed target would pass over each short input, and count that as an execution.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ops: [(bool, u8, u8); LEN] = Unstructured::new(bytes).arbitrary().expect("any bytes will do");
    let ops = ops.map(|(kind, start, len)| (kind.into(), start.into(), u32::from(len % 8 + 1)));
    assert_eq!(naive_sizes(&ops), sizes(&ops));
});
