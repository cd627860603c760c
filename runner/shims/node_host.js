// Runs a program once for each request in one warm Node.js. Each run gets a new module scope
// and a new standard input. runner/src/process/protocol.rs describes the protocol.
'use strict';
const fs = require('fs');
const Module = require('module');
const { Readable } = require('stream');
const { pathToFileURL } = require('url');
const util = require('util');
const vm = require('vm');

const REQUESTS = 198;
const REPLIES = 199;
const ARGUMENT_FILE = process.env.GRIDIFF_ARGUMENT;

process.argv.splice(1, 1);
const path = process.argv[1];
const source = fs.readFileSync(path, 'utf8');
const EXIT = Symbol('exit');
const reallyExit = process.exit.bind(process);
let start;
let input;
let hasExited;

// A program's output goes straight to the descriptor, and stops when the program asks to exit.
for (const [stream, descriptor] of [[process.stdout, 1], [process.stderr, 2]]) {
    stream.write = (chunk, ...rest) => {
        for (let bytes = Buffer.from(chunk); !hasExited && bytes.length > 0; ) {
            try {
                bytes = bytes.subarray(fs.writeSync(descriptor, bytes));
            } catch (error) {
                if (error.code !== 'EAGAIN') throw error;
            }
        }
        rest.filter(argument => typeof argument === 'function').forEach(callback => process.nextTick(callback));
        return true;
    };
    // The next run needs the stream open.
    stream.end = (...rest) => {
        stream.write(...(rest.length > 0 && typeof rest[0] !== 'function' ? rest : ['', ...rest]));
        return stream;
    };
}

Object.defineProperty(process, 'stdin', {
    get: () => (input ??= Object.assign(new Readable({
        read() {
            this.push(fs.readFileSync(0));
            this.push(null);
        },
    }), { fd: 0 })),
});

process.exit = status => {
    if (!hasExited) process.exitCode = status ?? process.exitCode;
    hasExited = true;
    throw EXIT;
};

// The program may replace any of these, so the restoring keeps its own.
const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty, getPrototypeOf, isExtensible } = Reflect;
const { is } = Object;
const [forEach, has, filter] = [Map.prototype.forEach, Map.prototype.has, Array.prototype.filter].map(method =>
    Function.prototype.call.bind(method));

// Node.js keeps its own state in the other properties of these three.
function keysOf(object) {
    const isEmitter = object === process || object === process.stdout || object === process.stderr;
    return isEmitter ? filter(ownKeys(object), key => typeof key === 'string' && key[0] !== '_') : ownKeys(object);
}

// By object that all runs share: its properties and its prototype before any run had it.
const shared = new Map();

// Also remembers the functions and plain namespaces that it holds, and their prototypes, down to that depth.
function remember(object, depth) {
    if (Object(object) !== object || shared.has(object)) return;
    const properties = new Map(keysOf(object).map(key => [key, Reflect.getOwnPropertyDescriptor(object, key)]));
    shared.set(object, { properties, prototype: Object.getPrototypeOf(object), isExtensible: Object.isExtensible(object) });
    remember(properties.get('prototype')?.value, 0);
    remember(Object.getPrototypeOf(object), 0);
    if (depth === 0) return;
    for (const { value } of properties.values()) {
        if (typeof value === 'function' && value.prototype && /^[A-Z]/.test(value.name)) remember(value, depth - 1);
    }
}

// Puts back what the last run changed in shared objects. Returns whether that could be done.
function restore() {
    let isRestored = true;
    forEach(shared, (before, object) => {
        const keys = keysOf(object);
        for (let index = 0; index < keys.length; index++) {
            if (!has(before.properties, keys[index]) && !deleteProperty(object, keys[index])) isRestored = false;
        }
        forEach(before.properties, (old, key) => {
            const now = getOwnPropertyDescriptor(object, key);
            const isSame = now && is(now.value, old.value) && now.get === old.get && now.writable === old.writable;
            if (!isSame && !defineProperty(object, key, old)) isRestored = false;
        });
        if (getPrototypeOf(object) !== before.prototype || isExtensible(object) !== before.isExtensible) isRestored = false;
    });
    return isRestored;
}

// Node.js's own modules are loaded only once.
function requiring(load) {
    return Object.assign(name => {
        const exported = load(name);
        if (Module.isBuiltin(name)) remember(exported, 1);
        return exported;
    }, load);
}

function onUncaught(error) {
    if (error !== EXIT && !hasExited) {
        process.stderr.write(`${util.inspect(error)}\n`);
        process.exitCode = 1;
    }
    hasExited = true;
}

// Returns the function that starts one run, or nothing if the source is not CommonJS.
function prepareCommonJs() {
    if (path.endsWith('.mjs')) return undefined;
    let program;
    try {
        program = vm.compileFunction(source, ['exports', 'require', 'module', '__filename', '__dirname'], { filename: path });
    } catch (error) {
        if (error instanceof SyntaxError) return undefined;
        throw error;
    }
    return () => {
        const main = Object.assign(new Module('.'), { filename: path });
        const programsRequire = Object.assign(requiring(Module.createRequire(path)), { main });
        program.call(main.exports, main.exports, programsRequire, main, path, require('path').dirname(path));
    };
}

// Node.js never loads an ES module twice, so one that imports files would find their state from the run before.
// For that this rejects, and the program then runs without a server.
async function prepareEsModule() {
    const url = pathToFileURL(path).href;
    const builtIn = new Map();
    const importBuiltIn = name => {
        if (!Module.isBuiltin(name)) throw new Error(`${name} is not built in`);
        const exported = requiring(require)(name);
        // `process` is imported anew, since its `stdin` changes.
        if (!builtIn.has(name) || exported === process) {
            const values = { ...exported, default: exported };
            builtIn.set(name, new vm.SyntheticModule(Object.keys(values), function () {
                for (const [key, value] of Object.entries(values)) this.setExport(key, value);
            }));
        }
        return builtIn.get(name);
    };
    const load = async () => {
        const program = new vm.SourceTextModule(source, { identifier: url, initializeImportMeta: meta => (meta.url = url) });
        await program.link(importBuiltIn);
        return program;
    };
    await load();
    return () => load().then(program => program.evaluate()).catch(onUncaught);
}

// Node.js calls this whenever nothing is left to do, and would otherwise exit.
function serve(reply) {
    if (!restore()) reallyExit(0);
    fs.writeSync(REPLIES, reply);
    if (fs.readSync(REQUESTS, Buffer.alloc(1), 0, 1, null) === 0) reallyExit(0);
    for (const name of Object.keys(require.cache)) delete require.cache[name];
    if (ARGUMENT_FILE) process.argv = [...process.argv.slice(0, -1), fs.readFileSync(ARGUMENT_FILE, 'utf8')];
    for (const event of ['exit', 'beforeExit', 'uncaughtException']) process.removeAllListeners(event);
    [input, hasExited, process.exitCode] = [undefined, false, undefined];
    process.on('uncaughtException', onUncaught).on('beforeExit', finish);
    setImmediate(start);
}

function finish() {
    hasExited = false;
    process.emit('exit', process.exitCode ?? 0);
    serve(`${(process.exitCode & 0xff) * 256} 0 0\n`);
}

Promise.resolve(prepareCommonJs() ?? prepareEsModule()).then(prepared => {
    start = prepared;
    const iterators = [[], '', new Map(), new Set()].map(iterable => Object.getPrototypeOf(iterable[Symbol.iterator]()));
    const standard = Object.getOwnPropertyNames(vm.runInNewContext('globalThis')).map(name => globalThis[name]);
    process.env = { ...process.env };
    const ofNode = [Buffer, process, process.argv, process.env, process.stdout, process.stderr];
    for (const object of [...standard, ...iterators, ...ofNode]) remember(object, 0);
    serve('ready\n');
});
