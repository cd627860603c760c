//! Numbers with a decimal point. One is held as the whole number that its digits make, so `1.50` is 150.

/// How a variable's values are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decimals {
    pub(crate) places: u32,
    /// Whether all places are written. Otherwise a number ends at its last digit that is no 0.
    pub(crate) is_padded: bool,
}

impl Decimals {
    /// With more, not even 10 would fit in 64 bits.
    pub(crate) const MOST_PLACES: u32 = 17;

    pub(crate) fn write(self, digits: i128) -> String {
        let places = self.places as usize;
        let mut text = format!("{:0width$}", digits.unsigned_abs(), width = places + 1);
        text.insert(text.len() - places, '.');
        if !self.is_padded {
            text.truncate(text.trim_end_matches('0').len());
        }
        let sign = if digits < 0 { "-" } else { "" };
        format!("{sign}{}", text.trim_end_matches('.'))
    }

    /// Forgives zeros at the end, and their lack.
    pub(crate) fn read(self, text: &str) -> Option<i64> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let fraction = fraction.trim_end_matches('0');
        let places = self.places as usize;
        if fraction.len() > places || !whole.ends_with(|last: char| last.is_ascii_digit()) {
            return None;
        }
        format!("{whole}{fraction:0<places$}").parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::Decimals;

    #[test]
    fn a_decimal_is_written_and_read_by_its_places() {
        let padded = Decimals { places: 2, is_padded: true };
        let short = Decimals { is_padded: false, ..padded };
        for (digits, long, brief) in
            [(150, "1.50", "1.5"), (-5, "-0.05", "-0.05"), (1000, "10.00", "10"), (0, "0.00", "0")]
        {
            assert_eq!([padded.write(digits.into()), short.write(digits.into())], [long, brief]);
            assert_eq!([padded.read(brief), short.read(long)], [Some(digits); 2]);
        }
        for text in ["1.234", ".5", "-", "1.x", "1.-5", "1e2", "99999999999999999999"] {
            assert_eq!(padded.read(text), None, "{text}");
        }
    }
}
