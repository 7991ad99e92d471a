// Runs the validator beside this file. Kattis takes 42 for "valid", where that one may end with 0.
process.on("exit", (code) => {
  if (code === 0) process.exitCode = 42;
});
process.argv.splice(1, Infinity, `${__dirname}/validator.js`);
require("node:module").runMain();
