// Calls a function-style solution: reads one line of JSON for each argument, and prints the result as JSON.
'use strict';
const fs = require('fs');
const { createRequire } = require('module');
const vm = require('vm');

// Unlike JSON.stringify, this shows NaN, Infinity and undefined for what they are, and takes any iterable.
function toJson(value) {
    if (typeof value === 'string') return JSON.stringify(value);
    if (typeof value !== 'object' || value === null) return String(value);
    return value[Symbol.iterator] ? `[${Array.from(value, toJson).join(',')}]` : JSON.stringify(value);
}

function print(line) {
    for (let bytes = Buffer.from(`${line}\n`); bytes.length > 0; ) {
        try {
            bytes = bytes.subarray(fs.writeSync(1, bytes));
        } catch (error) {
            if (error.code !== 'EAGAIN') throw error;
        }
    }
}

// Returns a function that runs the source's top level, and then returns the function to call.
function compile({ path, text, callee }) {
    const body = `${text.replace(/^#!/, '//')}\n;return (...values) => ${callee}(...values);`;
    const load = vm.compileFunction(body, ['exports', 'require', 'module'], { filename: path });
    const module = { exports: {} };
    return () => load(module.exports, createRequire(path), module);
}

// Packages are looked for from the solution's folder.
function supplyGlobals({ path, globals }) {
    for (const [name, packageName] of globals) {
        let exported;
        try {
            exported = createRequire(path)(packageName);
        } catch (error) {
            if (error.code !== 'MODULE_NOT_FOUND') throw error;
            throw new Error(`it uses \`${name}\`, which LeetCode supplies; run \`npm install ${packageName}\` in its folder`);
        }
        globalThis[name] = exported[name] ?? exported;
    }
}

// `returns` is 'value', 'nothing' or 'unknown'.
function answerOneCall(lines, call, { arity, returns }) {
    const values = lines.splice(0, arity).map(line => JSON.parse(line));
    let result = call(...values);
    const mayWorkInPlace = returns === 'unknown' && result === undefined && Array.isArray(values[0]);
    if (returns === 'nothing' || mayWorkInPlace) {
        process.stderr.write('gridiff: in place\n');
        result = values[0];
    }
    print(toJson(result));
}

function check(solution) {
    try {
        compile(solution);
        supplyGlobals(solution);
    } catch (error) {
        // A syntax error's place is in its stack, before the frames.
        console.error(error instanceof SyntaxError ? error.stack.split('\n    at ')[0] : error.message);
        process.exitCode = 1;
    }
}

exports.main = solution => {
    if (process.argv.includes('--check')) return check(solution);
    const lines = fs.readFileSync(0, 'utf8').split('\n');
    process.stdout.write = () => true;
    supplyGlobals(solution);
    answerOneCall(lines, compile(solution)(), solution);
};
