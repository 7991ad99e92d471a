// The few functions of Lodash that solutions use. LeetCode preloads it as `_`.
"use strict";

/** @typedef {string | number | ((value: any) => any)} Key A function of an element, or the name of its property. */

/**
 * @param {Key} [key]
 * @returns {(value: any) => any}
 */
const reader = (key) => (typeof key === "function" ? key : (value) => (key === undefined ? value : value[key]));

/**
 * @param {(element: any, wanted: any) => boolean} comesBefore
 * @returns {(sorted: ArrayLike<any>, value: any, key?: Key) => number}
 */
const bisect = (comesBefore) => (sorted, value, key) => {
  const read = reader(key);
  const wanted = read(value);
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (comesBefore(read(sorted[middle]), wanted)) low = middle + 1;
    else high = middle;
  }
  return low;
};

const sortedIndex = bisect((element, wanted) => element < wanted);
const sortedLastIndex = bisect((element, wanted) => element <= wanted);

/**
 * @param {Iterable<any>} values
 * @param {...(Key | Key[])} keys
 */
function sortBy(values, ...keys) {
  const readers = keys.length > 0 ? keys.flat().map(reader) : [reader()];
  return [...values].sort((a, b) => {
    const deciding = readers.find((read) => read(a) < read(b) || read(a) > read(b));
    return deciding ? (deciding(a) < deciding(b) ? -1 : 1) : 0;
  });
}

/** @param {Iterable<any>} values */
const uniq = (values) => [...new Set(values)];

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

const bisections = { sortedIndex, sortedIndexBy: sortedIndex, sortedLastIndex, sortedLastIndexBy: sortedLastIndex };

module.exports = { _: { ...bisections, sortBy, uniq, sortedUniq: uniq, sum } };
