//! Kernels that turn the text of 64 cells into bit planes, one set for each instruction set.
//!
//! Bit `i` of a plane describes cell `i`. [`portable`] defines what the others must compute.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon;
mod portable;

/// The three bits of 64 Dream tiles, the lowest first.
pub(crate) type DigitPlanes = [u64; 3];

/// An instruction set that this machine is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(neon::Neon),
}

/// Evaluates `$call` with `$kernels` bound to the kernels of `$isa`.
macro_rules! dispatch {
    ($isa:expr, $kernels:ident => $call:expr) => {
        match $isa {
            Isa::Portable => {
                let $kernels = portable::Portable;
                $call
            }
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2($kernels) => $call,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Isa::Neon($kernels) => $call,
        }
    };
}

impl Isa {
    pub(crate) fn best() -> Self {
        cfg_select! {
            target_arch = "x86_64" => avx2::Avx2::detect().map_or(Self::Portable, Self::Avx2),
            all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
                Self::Neon(neon::Neon)
            }
            _ => Self::Portable,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        dispatch!(self, kernels => kernels.name())
    }

    /// Runs `work` compiled for this instruction set, provided that it is inlined.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx2(avx2) = self {
            return avx2.run(work);
        }
        work()
    }

    /// Reads 64 digits from `0` to `4`, each followed by a space. `None` if the text is anything else.
    #[inline(always)]
    pub(crate) fn spaced_digits(self, text: &[u8; 128]) -> Option<DigitPlanes> {
        dispatch!(self, kernels => kernels.spaced_digits(text))
    }

    /// The places at which `text` holds `byte`.
    #[inline(always)]
    pub(crate) fn matches(self, text: &[u8; 64], byte: u8) -> u64 {
        dispatch!(self, kernels => kernels.matches(text, byte))
    }

    /// Transposes a matrix of 8 by 8 bytes.
    #[inline(always)]
    pub(crate) fn transpose_bytes(self, bytes: [u8; 64]) -> [u8; 64] {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx2(avx2) = self {
            return avx2.transpose_bytes(bytes);
        }
        std::array::from_fn(|at| bytes[at % 8 * 8 + at / 8])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_at_every_place_of_spaced_digits() {
        let clean: [u8; 128] =
            std::array::from_fn(|at| if at % 2 == 0 { b"01234"[at * at / 7 % 5] } else { b' ' });
        for at in 0..128 {
            for byte in 0..=u8::MAX {
                let mut text = clean;
                text[at] = byte;
                let valid = if at % 2 == 0 { b"01234".contains(&byte) } else { byte == b' ' };
                let plane = |bit| (0..64).map(|cell| u64::from((text[2 * cell] >> bit) & 1u8) << cell).sum();
                let expected = valid.then(|| [plane(0), plane(1), plane(2)]);
                for isa in [Isa::Portable, Isa::best()] {
                    assert_eq!(isa.spaced_digits(&text), expected, "{isa:?}, byte {byte} at {at}");
                }
            }
        }
    }

    #[test]
    fn every_byte_at_every_place_of_matches() {
        for at in 0..64 {
            for byte in 0..=u8::MAX {
                let mut text = [b'.'; 64];
                text[at] = byte;
                for isa in [Isa::Portable, Isa::best()] {
                    assert_eq!(isa.matches(&text, b'#'), u64::from(byte == b'#') << at, "{isa:?}");
                    assert_eq!(!isa.matches(&text, b'.'), u64::from(byte != b'.') << at, "{isa:?}");
                }
            }
        }
    }

    #[test]
    fn bytes_are_transposed() {
        let numbered =
            |number: fn(usize, usize) -> usize| std::array::from_fn(|at| number(at / 8, at % 8) as u8);
        for isa in [Isa::Portable, Isa::best()] {
            assert_eq!(
                isa.transpose_bytes(numbered(|row, col| 10 * row + col)),
                numbered(|row, col| 10 * col + row)
            );
        }
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn avx2_is_used_where_there_is_one() {
        let capable = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
        assert_eq!(Isa::best().name(), if capable { "avx2" } else { "portable" });
    }
}
