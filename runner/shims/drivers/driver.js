// Calls a function-style solution: reads its arguments as JSON and prints its result as JSON, until the input ends.
'use strict';
const fs = require('fs');
const { createRequire } = require('module');
const vm = require('vm');

// A result with more nodes has a cycle.
const MOST_NODES = 2e6;

function supplyNodes() {
    globalThis.ListNode = function ListNode(val = 0, next = null) {
        Object.assign(this, { val, next });
    };
    globalThis.TreeNode = function TreeNode(val = 0, left = null, right = null) {
        Object.assign(this, { val, left, right });
    };
}

// The nodes from this one on; of a tree also the missing children, level by level.
function placesIn(first) {
    const places = [first];
    for (const node of places) {
        if (node) places.push(...('left' in node ? [node.left, node.right] : [node.next]));
        if (places.length > 2 * MOST_NODES) throw new Error('the result has a cycle');
    }
    while (places.length > 0 && !places.at(-1)) places.pop();
    return places;
}

// Makes the nodes of one call's arguments.
class Nodes {
    lastTree = null;
    // Whether an argument has named a node by its value. A node that is returned is then written so too.
    isByValue = false;

    constructor(loaded) {
        this.loaded = loaded;
    }

    // `form` is 'list' or 'tree', with an 's' for a list of these. Any other leaves the value as it is.
    make(form, value) {
        const { ListNode, TreeNode } = this.loaded;
        if (form === 'lists' || form === 'trees') return value.map(item => this.make(form.slice(0, -1), item));
        if (form === 'list') return value.reduceRight((next, val) => Object.assign(new ListNode(val), { next }), null);
        if (form !== 'tree') return value;
        if (!Array.isArray(value)) {
            this.isByValue = true;
            return placesIn(this.lastTree).find(node => node?.val === value) ?? new TreeNode(value);
        }
        const nodes = value.map(val => (val === null ? null : new TreeNode(val)));
        let child = 1;
        for (const node of nodes.filter(Boolean)) [node.left, node.right] = [nodes[child++] ?? null, nodes[child++] ?? null];
        return (this.lastTree = nodes[0] ?? null);
    }
}

// Unlike JSON.stringify, this shows NaN, Infinity and undefined for what they are, and takes any iterable.
function toJson(value) {
    if (typeof value === 'string') return JSON.stringify(value);
    if (typeof value !== 'object' || value === null) return String(value);
    if ('val' in value) return toJson(placesIn(value).map(node => (node ? node.val : null)));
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

// Returns a function that runs the source's top level, and then returns what to call, with the source's classes of nodes.
function compile({ path, text, callee }) {
    const body = `${text.replace(/^#!/, '//')}\n;return { call: (...values) => ${callee}(...values), ListNode, TreeNode };`;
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
function answerFunction(loaded, values, { forms, returns, returnsNodes }) {
    const nodes = new Nodes(loaded);
    const passed = values.map((value, index) => nodes.make(forms[index], value));
    const result = loaded.call(...passed);
    const mayWorkInPlace = returns === 'unknown' && result === undefined && Array.isArray(values[0]);
    if (returns === 'nothing' || mayWorkInPlace) {
        process.stderr.write('gridiff: in place\n');
        return toJson(passed[0] ?? []);
    }
    if (nodes.isByValue) return toJson(result?.val ?? result);
    if (!returnsNodes) return toJson(result);
    return toJson(Array.isArray(result) ? result.map(item => item ?? []) : result ?? []);
}

function answerClass(loaded, [names, passed], { forms }) {
    const nodes = new Nodes(loaded);
    const instance = loaded.call(...passed[0].map((value, index) => nodes.make(forms[index], value)));
    const answer = (name, index) => (index === 0 ? 'null' : toJson(instance[name](...passed[index]) ?? null));
    return `[${names.map(answer).join(',')}]`;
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
    const lines = fs.readFileSync(0, 'utf8').split('\n').filter(line => line.trim());
    process.stdout.write = () => true;
    supplyGlobals(solution);
    supplyNodes();
    const loaded = compile(solution)();
    const [count, answer] = solution.isClass ? [2, answerClass] : [solution.forms.length, answerFunction];
    while (lines.length > 0) print(answer(loaded, lines.splice(0, count).map(line => JSON.parse(line)), solution));
};
