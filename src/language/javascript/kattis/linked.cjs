// The harness loads this as the submission. It runs whichever file was submitted, and hands over what that defines.
"use strict";

const { readFileSync, readdirSync } = require("node:fs");
const { createRequire } = require("node:module");
const { dirname } = require("node:path");
const { compileFunction } = require("node:vm");

const loosely = (/** @type {string} */ text) => text.replaceAll("_", "").toLowerCase();

const folder = dirname(__dirname);
const calls = JSON.parse(readFileSync(`${__dirname}/calls.json`, "utf8"));
/** @type {string} */
const name = calls.class ?? calls.methods[0].name;
const files = readdirSync(folder).filter((file) => file.endsWith(".js") && file !== "main.js");
const sources = files.map((file) => ({ file, text: readFileSync(`${folder}/${file}`, "utf8") }));
const submitted = sources.find(({ text }) => loosely(text).includes(loosely(name))) ?? sources[0];
if (!submitted) throw new Error("submit a file called solution.js");

const words = [...new Set(submitted.text.match(/[A-Za-z][\w$]*/g))].filter((word) => loosely(word) === loosely(name));
const own = { exports: {} };

/**
 * The function or class to call, however it is spelled or held.
 * @param {(name: string) => any} lookUp Evaluates code at the submission's top level.
 */
function target(lookUp) {
  const find = (/** @type {string} */ word) => lookUp(`typeof ${word} === "function" ? ${word} : undefined`);
  const Solution = calls.class === null ? find("Solution") : undefined;
  for (const holder of Solution ? [Solution, new Solution()] : []) {
    const method = words.find((word) => typeof holder[word] === "function");
    if (method) return holder[method].bind(holder);
  }
  return [name, ...words].map(find).find(Boolean) ?? (typeof own.exports === "function" ? own.exports : undefined);
}

const names = "({ target: judgeTarget((judgeCode) => eval(judgeCode)), ListNode, TreeNode })";
// A leftover driver finds no input, and the harness forgives its failure.
const driver = submitted.text.includes("readFileSync(") ? `judgeDriver(() => ${names});` : "";
const code = `${driver}${submitted.text.replace(/^\uFEFF?#!/, "//")}\n;judgeLinked(${names});`;
const filename = `${folder}/${submitted.file}`;
const run = compileFunction(code, ["require", "module", "exports", "judgeTarget"], { filename });
run(createRequire(filename), own, own.exports, target);
