// Runs a CommonJS program once for each request in one warm Node.js. Each run gets a new module scope
// and a new standard input. runner/src/process/protocol.rs describes the protocol.
'use strict';
const fs = require('fs');
const Module = require('module');
const { Readable } = require('stream');
const util = require('util');
const vm = require('vm');

const REQUESTS = 198;
const REPLIES = 199;

process.argv.splice(1, 1);
const path = process.argv[1];
// Throws for an ES module, which then runs without a server.
const program = vm.compileFunction(fs.readFileSync(path, 'utf8'), ['exports', 'require', 'module', '__filename', '__dirname'], { filename: path });
const ownGlobals = new Set(Reflect.ownKeys(globalThis));
const EXIT = Symbol('exit');
const reallyExit = process.exit.bind(process);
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

function onUncaught(error) {
    if (error !== EXIT && !hasExited) {
        process.stderr.write(`${util.inspect(error)}\n`);
        process.exitCode = 1;
    }
    hasExited = true;
}

// Node.js calls this whenever nothing is left to do, and would otherwise exit.
function serve(reply) {
    fs.writeSync(REPLIES, reply);
    if (fs.readSync(REQUESTS, Buffer.alloc(1), 0, 1, null) === 0) reallyExit(0);
    for (const name of Reflect.ownKeys(globalThis)) {
        if (!ownGlobals.has(name)) delete globalThis[name];
    }
    for (const name of Object.keys(require.cache)) delete require.cache[name];
    for (const event of ['exit', 'beforeExit', 'uncaughtException']) process.removeAllListeners(event);
    [input, hasExited, process.exitCode] = [undefined, false, undefined];
    process.on('uncaughtException', onUncaught).on('beforeExit', finish);
    setImmediate(() => {
        const main = Object.assign(new Module('.'), { filename: path });
        const programsRequire = Object.assign(Module.createRequire(path), { main });
        program.call(main.exports, main.exports, programsRequire, main, path, require('path').dirname(path));
    });
}

function finish() {
    hasExited = false;
    process.emit('exit', process.exitCode ?? 0);
    serve(`${(process.exitCode & 0xff) * 256} 0 0\n`);
}

serve('ready\n');
