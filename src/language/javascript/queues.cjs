// The queues that LeetCode's JavaScript has as globals, with the methods that solutions use.
"use strict";

/** @typedef {(a: any, b: any) => number} Compare */

/** What every queue here has. */
class Collection {
  /** @type {any[]} */
  items = [];

  size() {
    return this.items.length;
  }

  isEmpty() {
    return this.size() === 0;
  }

  clear() {
    this.items = [];
  }
}

/** Two stacks, back to back: `head` holds the front of the queue in reverse, and `items` the rest. */
class Deque extends Collection {
  /** @type {any[]} */
  #head = [];

  /** @param {Iterable<any>} values */
  constructor(values = []) {
    super();
    this.items = [...values];
  }

  /** @param {Iterable<any>} values */
  static fromArray(values) {
    return new this(values);
  }

  size() {
    return this.#head.length + this.items.length;
  }

  clear() {
    super.clear();
    this.#head = [];
  }

  front() {
    return (this.#head.length > 0 ? this.#head.at(-1) : this.items[0]) ?? null;
  }

  back() {
    return (this.items.length > 0 ? this.items.at(-1) : this.#head[0]) ?? null;
  }

  /** @param {any} value */
  pushFront(value) {
    this.#head.push(value);
    return this;
  }

  /** @param {any} value */
  pushBack(value) {
    this.items.push(value);
    return this;
  }

  popFront() {
    if (this.#head.length === 0) this.#head = nearHalf(this.items);
    return this.#head.pop() ?? null;
  }

  popBack() {
    if (this.items.length === 0) this.items = nearHalf(this.#head);
    return this.items.pop() ?? null;
  }

  toArray() {
    return [...this.#head].reverse().concat(this.items);
  }
}

/**
 * Takes the bottom half of one stack to refill the other. Taking it all would make alternating pops slow.
 *
 * @param {any[]} stack
 */
const nearHalf = (stack) => stack.splice(0, Math.ceil(stack.length / 2)).reverse();

class Queue extends Deque {
  enqueue = this.pushBack;
  push = this.pushBack;
  dequeue = this.popFront;
  pop = this.popFront;
}

/** A binary heap. What `compare` puts first leaves first. */
class PriorityQueue extends Collection {
  /**
   * @param {Compare | { compare: Compare }} order
   * @param {Iterable<any>} values
   */
  constructor(order, values = []) {
    super();
    this.compare = typeof order === "function" ? order : order.compare;
    for (const value of values) this.#insert(value);
  }

  /**
   * @param {Iterable<any>} values
   * @param {Compare} order
   */
  static fromArray(values, order) {
    return new this(order, values);
  }

  /** @param {any} value */
  #insert(value) {
    const { items, compare } = this;
    let place = items.length;
    for (let parent; place > 0 && compare(items[(parent = (place - 1) >> 1)], value) > 0; place = parent) {
      items[place] = items[parent];
    }
    items[place] = value;
  }

  /** @param {any} value */
  enqueue(value) {
    this.#insert(value);
    return this;
  }

  /** @param {any} value */
  push(value) {
    return this.enqueue(value);
  }

  dequeue() {
    const { items, compare } = this;
    if (items.length <= 1) return items.pop() ?? null;
    const first = items[0];
    const value = items.pop();
    let place = 0;
    for (let child = 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && compare(items[child], items[child + 1]) > 0) child++;
      if (!(compare(value, items[child]) > 0)) break;
      items[place] = items[child];
      place = child;
    }
    items[place] = value;
    return first;
  }

  pop() {
    return this.dequeue();
  }

  front() {
    return this.items[0] ?? null;
  }

  back() {
    return this.isEmpty() ? null : this.items.reduce((last, item) => (this.compare(item, last) > 0 ? item : last));
  }

  /** @param {(value: any) => boolean} matches */
  contains(matches) {
    return this.items.some(matches);
  }

  /** @param {(value: any) => boolean} matches */
  remove(matches) {
    const all = this.toArray();
    // A sorted array is a heap.
    this.items = all.filter((item) => !matches(item));
    return all.filter(matches);
  }

  toArray() {
    return [...this.items].sort(this.compare);
  }

  *[Symbol.iterator]() {
    while (!this.isEmpty()) yield this.dequeue();
  }
}

/**
 * A queue ordered by a key. Given `{ priority }`, or a priority with each element, it follows the older interface, in
 * which `{ priority, element }` comes out.
 *
 * @param {1 | -1} direction
 */
const keyedQueue = (direction) =>
  class extends PriorityQueue {
    /**
     * @param {any} key A function, `{ priority }`, `{ compare }` or nothing.
     * @param {Iterable<any>} values
     */
    constructor(key, values = []) {
      const keyOf = typeof key === "function" ? key : (/** @type {any} */ value) => value;
      super(key?.compare ?? by(keyOf, direction), values);
      this.priorityOf = key?.priority;
      this.byPriority = by((entry) => entry.priority, direction);
    }

    /**
     * @param {any} element
     * @param {any} [priority]
     */
    enqueue(element, priority = this.priorityOf?.(element)) {
      if (priority === undefined) return super.enqueue(element);
      this.compare = this.byPriority;
      return super.enqueue({ priority, element });
    }
  };

/**
 * @param {(value: any) => any} key
 * @param {1 | -1} direction
 * @returns {Compare}
 */
const by = (key, direction) => (a, b) => direction * (Number(key(a) > key(b)) - Number(key(a) < key(b)));

module.exports = { Deque, Queue, PriorityQueue, MinPriorityQueue: keyedQueue(1), MaxPriorityQueue: keyedQueue(-1) };
