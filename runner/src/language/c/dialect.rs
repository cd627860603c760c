//! What differs between C and C++, and which standards a build tries.

use crate::language::common::build::BuildOptions;
use crate::language::common::language::Recipe;
use crate::language::common::native;
use crate::language::common::tool::Tool;

pub(super) struct Dialect {
    pub(super) compiler: fn() -> anyhow::Result<Tool>,
    /// The environment variable with the user's own flags.
    pub(super) flags_variable: &'static str,
    /// The value of the compiler's `-x`.
    pub(super) language: &'static str,
    /// Tried in turn, since each standard breaks some code of the others.
    standards: &'static [&'static str],
    /// Tried before those where only the time to compile matters.
    quickest_standard: Option<&'static str>,
    /// Tried first where the judge has it.
    newest_standard: &'static str,
    /// That of Kattis.
    package_standard: &'static str,
    /// Flags that accept what older compilers, and so the judges, let pass.
    pub(super) leniencies: &'static [&'static str],
}

pub(super) const C_DIALECT: Dialect = Dialect {
    compiler: native::c_compiler,
    flags_variable: "CFLAGS",
    language: "c",
    standards: &["-std=gnu11", "-std=gnu2x"],
    quickest_standard: None,
    newest_standard: "-std=gnu2x",
    package_standard: "-std=gnu17",
    leniencies: &[
        "-Wno-implicit-function-declaration",
        "-Wno-implicit-int",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-return-mismatch",
        "-Wno-declaration-missing-parameter-type",
    ],
};

pub(super) const CPP_DIALECT: Dialect = Dialect {
    compiler: || Tool::find("CXX", &["g++", "c++", "clang++"]),
    flags_variable: "CXXFLAGS",
    language: "c++",
    // GCC 9 knows C++20 only by its draft's name.
    standards: &["-std=gnu++2a", "-std=gnu++17", "-std=gnu++2b", "-std=gnu++14"],
    // The library's headers are far longer in C++20.
    quickest_standard: Some("-std=gnu++17"),
    newest_standard: "-std=gnu++2b",
    package_standard: "-std=gnu++2b",
    leniencies: &[],
};

impl Dialect {
    pub(super) fn recipe(&self, compiler: &str, file: &str) -> Recipe {
        let leniencies: String = self.leniencies.iter().flat_map(|flag| [" ", flag]).collect();
        let attempt = |standard| format!("{compiler} -O2 {standard}{leniencies} -I. -o program {file} -lm");
        let attempts: Vec<_> = self.standards.iter().map(attempt).collect();
        Recipe::compiled(file, format!("{{ {}; }}", attempts.join(" || ")))
    }

    /// The flags of the standards to try, in turn.
    pub(super) fn standards_for(&self, options: &BuildOptions) -> Vec<&'static str> {
        if options.is_for_package {
            return vec![self.package_standard];
        }
        let mut standards = Vec::new();
        if let Some(stated) = options.standard {
            standards.push(stated);
        }
        if options.is_unoptimized
            && let Some(quickest) = self.quickest_standard
        {
            standards.push(quickest);
        }
        if options.environment().has_newest_standard {
            standards.push(self.newest_standard);
        }
        for &standard in self.standards {
            if !standards.contains(&standard) {
                standards.push(standard);
            }
        }
        standards
    }
}
