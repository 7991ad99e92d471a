// Loaded before every program, to make stdout and stderr blocking.
//
// Node's own streams queue what a full pipe will not take: process.exit() then loses output, and an endless printing
// loop fills the memory. These are built on first use, and start sooner than Node's, which load its network code.
"use strict";

const { writeSync } = require("node:fs");

/** @param {number} fd */
function blockingStream(fd) {
  const { Writable } = require("node:stream");
  const stream = new Writable({
    write(chunk, _encoding, done) {
      for (let written = 0; written < chunk.length; ) {
        written += writeSync(fd, chunk, written);
      }
      done();
    },
  });
  return Object.assign(stream, { fd });
}

// A worker must keep Node's streams, which talk to the main thread. Node marks what it has disabled in a worker, and
// asking for that is quicker than loading node:worker_threads.
const inWorker = "disabled" in process.chdir;

for (const [name, fd] of Object.entries(inWorker ? {} : { stdout: 1, stderr: 2 })) {
  /** @type {import("node:stream").Writable | undefined} */
  let stream;
  Object.defineProperty(process, name, { configurable: true, get: () => (stream ??= blockingStream(fd)) });
}
