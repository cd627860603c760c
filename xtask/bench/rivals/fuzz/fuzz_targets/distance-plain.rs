#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use rivals::passing::*;

// A typed target would pass over each short input, and count that as an execution.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let texts: [[u8; LEN / 2]; 2] = Unstructured::new(bytes).arbitrary().expect("any bytes will do");
    let [one, other] =
        texts.map(|text| text.iter().map(|byte| char::from(b'a' + byte % 4)).collect::<String>());
    assert_eq!(naive_distance(&one, &other), distance(&one, &other));
});
