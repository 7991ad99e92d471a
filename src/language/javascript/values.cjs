// Turns a case's JSON into arguments, and results into JSON.
//
// Types are named as in problem.toml. To add one, give it a row in DECODERS and in ENCODERS.
"use strict";

// Only a tree that has listed this many places is searched for a cycle, so most results never pay for the search.
const SUSPICIOUS_TREE_SIZE = 250_000;
const LARGEST_EXACT = 2n ** 53n;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

class ListNode {
  /** @param {ListNode | null} next */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  /**
   * @param {TreeNode | null} left
   * @param {TreeNode | null} right
   */
  constructor(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

/** The classes that arguments are built from. The submission's own, if it has any, replace these. */
const nodes = { ListNode, TreeNode };

/**
 * Parses JSON, but keeps as a string each integer that a Number might round.
 *
 * @param {string} line
 */
function parseExactly(line) {
  const quote = (/** @type {string} */ token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token);
  return JSON.parse(/\d{16}/.test(line) ? line.replace(STRING_OR_NUMBER, quote) : line);
}

/** @param {number | string} value */
function decodeLong(value) {
  if (typeof value === "number") return value;
  const whole = BigInt(value);
  return -LARGEST_EXACT <= whole && whole <= LARGEST_EXACT ? Number(whole) : whole;
}

/** @param {number[]} values */
function decodeList(values) {
  let head = null;
  for (let index = values.length - 1; index >= 0; index--) {
    const node = new nodes.ListNode(values[index]);
    node.next = head;
    head = node;
  }
  return head;
}

/** @param {any} head */
function encodeList(head) {
  const values = [];
  for (let node = head, landmark = null; node != null; node = node.next) {
    if (node.val === undefined) return encodeAny(`<${node.constructor?.name}, not a ListNode>`);
    if (node === landmark) return "<list with a cycle>";
    if ((values.length & (values.length - 1)) === 0) landmark = node;
    values.push(node.val);
  }
  return encode("int[]", values);
}

/** @param {(number | null)[]} values */
function decodeTree(values) {
  const places = values.map((value) => (value === null ? null : new nodes.TreeNode(value)));
  let child = 1;
  for (const node of places) {
    if (node === null) continue;
    node.left = places[child++] ?? null;
    node.right = places[child++] ?? null;
  }
  return places[0] ?? null;
}

/**
 * Whether a node is its own descendant. Two parents may share a subtree.
 *
 * @param {any} root
 */
function hasCycle(root) {
  const path = new Set();
  for (const pending = [{ node: root, entering: true }]; ; ) {
    const step = pending.pop();
    if (!step) return false;
    const { node, entering } = step;
    if (!entering) {
      path.delete(node);
    } else if (path.has(node)) {
      return true;
    } else if (node != null) {
      path.add(node);
      pending.push({ node, entering: false }, { node: node.left, entering }, { node: node.right, entering });
    }
  }
}

/** @param {any} root */
function encodeTree(root) {
  const places = [root];
  for (let index = 0; index < places.length; index++) {
    if (index === SUSPICIOUS_TREE_SIZE && hasCycle(root)) return "<tree with a cycle>";
    const node = places[index];
    if (node == null) continue;
    if (node.val === undefined) return encodeAny(`<${node.constructor?.name}, not a TreeNode>`);
    places.push(node.left, node.right);
  }
  while (places.length > 0 && places.at(-1) == null) places.pop();
  return `[${places.map((node) => encodeAny(node?.val))}]`;
}

/**
 * Writes a value as what it is, whatever was asked for.
 *
 * @param {unknown} value
 * @returns {string}
 */
function encodeAny(value) {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  try {
    return JSON.stringify(value) ?? "null";
  } catch {
    // It has a cycle or a BigInt in it.
    return JSON.stringify(require("node:util").inspect(value));
  }
}

/** @type {Record<string, (value: any) => unknown>} */
const DECODERS = { long: decodeLong, ListNode: decodeList, TreeNode: decodeTree };

/** @type {Record<string, (value: any) => string>} */
const ENCODERS = {
  void: () => "null",
  // A Number prints only the digits that tell it from its neighbours, and not its exact value.
  long: (value) => encodeAny(Number.isInteger(value) && !Number.isSafeInteger(value) ? BigInt(value) : value),
  bool: (value) => encodeAny(value === 0 || value === 1 ? value === 1 : value),
  ListNode: encodeList,
  TreeNode: encodeTree,
};

/**
 * @param {string} kind
 * @param {any} value
 * @returns {unknown}
 */
function decode(kind, value) {
  if (!kind.endsWith("[]")) return kind in DECODERS ? DECODERS[kind](value) : value;
  if (!(kind.slice(0, kind.indexOf("[")) in DECODERS)) return value;
  const element = kind.slice(0, -2);
  return value.map((/** @type {unknown} */ item) => decode(element, item));
}

/**
 * @param {string} kind
 * @param {any} value
 * @returns {string} JSON, as far as the value has the type asked for.
 */
function encode(kind, value) {
  if (!kind.endsWith("[]")) return (ENCODERS[kind] ?? encodeAny)(value);
  if (typeof value !== "object" || !value?.[Symbol.iterator]) return encodeAny(value);
  const element = kind.slice(0, -2);
  const items = Array.from(value);
  if (element !== "bool" && items.every(Number.isSafeInteger)) return JSON.stringify(items);
  return `[${items.map((item) => encode(element, item))}]`;
}

module.exports = { DECODERS, ENCODERS, decode, encode, nodes, parseExactly };
