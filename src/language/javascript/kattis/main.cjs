// Starts the harness on a judge that knows only stdin and stdout.
"use strict";

const fs = require("node:fs");

// Results get the real stdout, and the submission's prints go to stderr. Node cannot move a descriptor.
const { writeSync } = fs;
/** @type {Record<number, number>} */
const MOVED = { 1: 2, 3: 1 };
Object.assign(fs, {
  writeSync: (/** @type {number} */ fd, /** @type {unknown[]} */ ...rest) =>
    Reflect.apply(writeSync, fs, [MOVED[fd] ?? fd, ...rest]),
});

for (const name of ["streams", "harness"]) require(`${__dirname}/judge/${name}.cjs`);
