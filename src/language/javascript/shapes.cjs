// The types called `_Node`, and cases that are linked up before the call. Only problems that have them load this.
"use strict";

const { DECODERS, ENCODERS, encode } = require("./values.cjs");

/** @typedef {{ values: string[], passed: number[], links: any[], answer: any, node: string | null }} Staging */

class NaryNode {
  /** @param {NaryNode[]} children */
  constructor(val = 0, children = []) {
    this.val = val;
    this.children = children;
  }
}

class GraphNode {
  /** @param {GraphNode[]} neighbors */
  constructor(val = 0, neighbors = []) {
    this.val = val;
    this.neighbors = neighbors;
  }
}

class RandomNode {
  /**
   * @param {RandomNode | null} next
   * @param {RandomNode | null} random
   */
  constructor(val = 0, next = null, random = null) {
    this.val = val;
    this.next = next;
    this.random = random;
  }
}

/** @type {Record<string, (node: any) => any[]>} */
const LINKS = {
  ListNode: (node) => [node.next],
  TreeNode: (node) => [node.left, node.right],
  NaryNode: (node) => Array.from(node.children ?? []),
  GraphNode: (node) => Array.from(node.neighbors ?? []),
  RandomNode: (node) => [node.next, node.random],
};

/** @type {any[]} The nodes of the input, which a copy may not hold. */
let originals = [];

/**
 * The nodes that `root` leads to, nearest first.
 *
 * @param {string} kind
 * @param {any} root
 */
function reach(kind, root) {
  const nodes = new Set(root == null ? [] : [root]);
  for (const node of nodes) {
    for (const other of LINKS[kind](node)) if (other != null) nodes.add(other);
  }
  return [...nodes];
}

/** @param {(number | null)[]} items */
function decodeNary(items) {
  originals = [];
  let parent = -1;
  for (const item of items) {
    if (item === null) {
      parent++;
      continue;
    }
    originals.push(new NaryNode(item));
    originals[parent]?.children.push(originals.at(-1));
  }
  return originals[0] ?? null;
}

/** @param {any[]} nodes */
function encodeNary(nodes) {
  const places = [nodes[0], ...nodes.flatMap((node) => [null, ...LINKS.NaryNode(node)])];
  if (places.length > 2 * Math.max(nodes.length, 1)) return "<a child that is null or has two parents>";
  while (places.length > 0 && places.at(-1) == null) places.pop();
  const values = places.map((node) => node?.val);
  return encode("int[]", values);
}

/** @param {number[][]} rows */
function decodeGraph(rows) {
  originals = rows.map((_, index) => new GraphNode(index + 1));
  rows.forEach((row, index) => (originals[index].neighbors = row.map((number) => originals[number - 1])));
  return originals[0] ?? null;
}

/** @param {any[]} nodes */
function encodeGraph(nodes) {
  const ordered = nodes.slice(0, 1).concat(nodes.slice(1).sort((one, other) => one.val - other.val));
  if (ordered.some((node, index) => node.val !== index + 1)) return "<not node 1 of a graph of 1 to n>";
  const rows = ordered.map((node) => LINKS.GraphNode(node).map((other) => other?.val ?? 0));
  return JSON.stringify(rows.map((row) => row.sort((one, other) => one - other)));
}

/** @param {[number, number | null][]} pairs */
function decodeRandom(pairs) {
  originals = pairs.map(([value]) => new RandomNode(value));
  pairs.forEach(([, place], index) => {
    originals[index].next = originals[index + 1] ?? null;
    originals[index].random = place === null ? null : originals[place];
  });
  return originals[0] ?? null;
}

/** @param {any[]} reachable */
function encodeRandom(reachable) {
  const nodes = reach("ListNode", reachable[0]);
  if (nodes.at(-1)?.next != null) return "<list with a cycle>";
  if (reachable.length > nodes.length) return "<a random pointer that leaves the list>";
  const places = new Map(nodes.map((node, place) => [node, place]));
  const pairs = nodes.map((node) => [node.val, places.get(node.random)]);
  return encode("int[][]", pairs);
}

/** @param {any} node */
const isForeign = (node) => node.val === undefined;

/** @param {any} node */
const notANode = (node) => `<${node.constructor?.name}, not a node>`;

/** @type {Record<string, [Function, (value: any) => unknown, (nodes: any[]) => string]>} */
const KINDS = {
  NaryNode: [NaryNode, decodeNary, encodeNary],
  GraphNode: [GraphNode, decodeGraph, encodeGraph],
  RandomNode: [RandomNode, decodeRandom, encodeRandom],
};

/**
 * Defines the problem's node type under both of the names that LeetCode has had for it.
 *
 * @param {string | null} kind
 */
function offerNode(kind) {
  if (kind === null) return;
  const [node, decodeNodes, encodeNodes] = KINDS[kind];
  Object.assign(globalThis, { Node: node, _Node: node });
  DECODERS[kind] = decodeNodes;
  ENCODERS[kind] = (root) => {
    const [nodes, known] = [reach(kind, root), new Set(originals)];
    if (nodes.some(isForeign)) return notANode(nodes.find(isForeign));
    return nodes.some((each) => known.has(each)) ? "<a node of the input, not a copy>" : encodeNodes(nodes);
  };
}

/**
 * @param {any} link
 * @param {any[]} values
 * @param {any[][]} nodes
 */
function linkUp(link, values, nodes) {
  if (link.kind === "find") {
    values[link.value] = nodes[link.within].find((node) => node.val === values[link.value]);
  } else if (link.kind === "cycle") {
    if (values[link.position] >= 0) nodes[link.list].at(-1).next = nodes[link.list][values[link.position]];
  } else {
    const junction = nodes[link.list][values[link.skip]] ?? null;
    if (values[link.other_skip] > 0) nodes[link.other][values[link.other_skip] - 1].next = junction;
    else values[link.other] = junction;
  }
}

/**
 * @param {Staging} staging
 * @param {string} returns
 * @param {any[]} values The case, decoded.
 * @param {(given: unknown[]) => any} call
 */
function callStaged({ values: kinds, passed, links, answer }, returns, values, call) {
  const nodes = kinds.map((kind, index) => (/^(List|Tree)Node$/.test(kind) ? reach(kind, values[index]) : []));
  for (const link of links) linkUp(link, values, nodes);
  const result = call(passed.map((index) => values[index]));
  const changed = values[answer.value];
  if (answer.kind === "returned") return encode(returns, result);
  if (answer.kind === "in_place") return encode(kinds[answer.value], changed);
  if (answer.kind === "prefix") {
    const fits = Number.isInteger(result) && result >= 0 && result <= changed.length;
    if (!fits) return `<length ${encode("int", result)}, in an array of ${changed.length}>`;
    return encode(kinds[answer.value], changed.slice(0, result));
  }
  if (result == null) return "null";
  if (answer.kind === "node_value") return isForeign(result) ? notANode(result) : encode("int", result.val);
  const place = nodes[answer.list].indexOf(result);
  if (place < 0 || (answer.kind === "junction" && place !== values[answer.skip])) return "<some other node>";
  return encode("int", answer.kind === "junction" ? result.val : place);
}

module.exports = { callStaged, offerNode };
