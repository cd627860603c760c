//! A user's own generator, alone and beside a statement.

use crate::nodes::{MIRROR, MIRRORING};
use crate::verdicts::notes;
use crate::{LARGEST, Scratch, largest};

/// One test case of numbers that leave 3 when divided by 10, which no schema can know.
const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(2, 40)\n\
                         print(1); print(n); print(*[10 * random.randrange(1000) + 3 for _ in range(n)])\n";

/// One test case of different odd numbers in order, by draws that gridiff does not see.
const C_GENERATOR: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) {\n\
    srand(atoi(words[1])); int n = 2 + rand() % 30, last = -1; printf(\"1\\n%d\\n\", n);\n\
    while (n--) printf(\"%d%c\", last += 2 + rand() % 3 * 2, n ? ' ' : '\\n'); }\n";

/// Just enough of testlib's `rnd`, in its shape.
const TESTLIB: &str = "#include <cstdio>\n#include <cstdlib>\nstruct random_t {\n\
    int next(int n) { return rand() % n; }\nlong long next(long long n) { return rand() % n; }\n\
    double next() { return rand() / (RAND_MAX + 1.0); }\n} rnd;\n";

fn with_generator(name: &str, text: &str) -> Scratch {
    Scratch::with(&[(name, text), ("right.py", &largest("max(a)")), ("my.py", &largest("max(a[:3])"))])
}

#[test]
fn the_draws_of_a_python_generator_are_shrunk_so_that_the_input_stays_its_own() {
    let scratch = with_generator("gen.py", GENERATOR);
    assert_eq!(scratch.hunt("gen.py my.py --reference right.py", 1)["input"], "1\n4\n3 3 3 13\n");
    assert_eq!(scratch.hunt("gen.py right.py --reference right.py", 0)["fast_path"], true);
}

#[test]
fn so_are_those_of_testlib() {
    let generator = "#include \"testlib.h\"\nint main(int, char** words) { srand(atoi(words[1])); int n = 2 + rnd.next(40);\n\
                     printf(\"1\\n%d\\n\", n); while (n--) printf(\"%lld%c\", 10 * rnd.next(1000LL) + 3, n ? ' ' : '\\n'); }\n";
    let scratch = with_generator("gen.cpp", generator);
    scratch.write("testlib.h", TESTLIB);
    assert_eq!(scratch.hunt("gen.cpp my.py --reference right.py", 1)["input"], "1\n4\n3 3 3 13\n");
}

#[test]
fn any_other_generator_is_shrunk_within_what_its_inputs_share() {
    let scratch = with_generator("gen.c", C_GENERATOR);
    let report = scratch.hunt("gen.c my.py --reference right.py", 1);
    assert_eq!(report["input"], "1\n4\n1 3 5 7\n");
    assert!(notes(&report).contains("shrunk from the generator's for seed"), "{report}");
}

#[test]
fn a_generator_alone_says_nothing_on_which_outputs_are_right() {
    let scratch = with_generator("gen.py", GENERATOR);
    scratch.write("any.py", &largest("__import__('os').getpid()"));
    assert_eq!(scratch.hunt("gen.py any.py", 3)["question"], "Is this another right answer?");
    scratch.write("third.py", &largest("max(a) / 3"));
    scratch.write("rounded.py", &largest("'%.9f' % (max(a) / 3)"));
    let report = scratch.hunt("gen.py rounded.py --reference third.py", 3);
    scratch.run(report["next"].as_str().unwrap().strip_prefix("gridiff ").unwrap(), 0);
}

#[test]
fn a_function_gets_its_generators_arguments_as_json() {
    let scratch = Scratch::with(&[("s.md", MIRROR), MIRRORING[0]]);
    scratch.write("gen.py", "print('[1, null,\\n 2] []')");
    assert_eq!(scratch.run("gen s.md --generator gen.py", 0).0, "[1,null,2]\n[]\n");
    scratch.write("gen.py", "print([1, None, 2]); print('(')");
    assert!(scratch.run("hunt s.md my.py --generator gen.py", 2).1.contains("no arguments in JSON"));
}

#[test]
fn a_generator_settles_what_a_statement_leaves_in_doubt() {
    let scratch = with_generator("gen.py", GENERATOR);
    let promise = "It is guaranteed that the numbers please the king.\n\n## Output";
    scratch.write(
        "s.md",
        &LARGEST
            .replace("## Output", promise)
            .replace("3 1\n3\n4 9 2", "3 3\n1\n13")
            .replace("3\n9\n", "3\n13\n"),
    );
    scratch.write("lazy.py", &largest("max(a) // 10 * 10 + 3"));
    scratch.hunt("s.md lazy.py --reference right.py", 3);
    scratch.hunt("s.md lazy.py --reference right.py --generator gen.py", 0);
    let report = scratch.hunt("s.md my.py --reference right.py --generator gen.py", 1);
    assert_eq!(report["input"], "1\n4\n3 3 3 13\n");
}

#[test]
fn each_language_gets_its_seed_on_the_fast_path() {
    let java = "class Gen { public static void main(String[] words) { System.out.println(\"1\\n1\\n\" + words[0]); } }";
    let scratch =
        Scratch::with(&[("Gen.java", java), ("gen.js", "console.log(`1\\n1\\n${process.argv[2]}`)")]);
    scratch.write(
        "gen.c",
        "#include <stdio.h>\nint main(int n, char **words) { printf(\"1\\n1\\n%s\\n\", words[1]); }",
    );
    scratch.write("s.md", LARGEST);
    for generator in ["Gen.java", "gen.js", "gen.c"] {
        assert_eq!(scratch.run(&format!("gen s.md --generator {generator} --seed 77"), 0).0, "1\n1\n77\n");
    }
}
