// Dataview's DataArray: a list with more methods, whose other properties map over its items.

import { ask } from "./bridge.js";

/** @typedef {(item: any, index: number, all: any[]) => any} Callback */

/**
 * @param {any} items
 * @returns {any}
 */
export function dataArray(items) {
  if (items instanceof DataArray) return items;
  const values = typeof items === "object" && items?.[Symbol.iterator] ? [...items] : items == null ? [] : [items];
  return new Proxy(new DataArray(values), {
    get(target, name) {
      if (typeof name === "symbol" || name in target) return Reflect.get(target, name);
      if (name === "then") return undefined;
      return /^-?\d+$/.test(name) ? target.values[Number(name)] : target.to(name);
    },
  });
}

/** @param {unknown} value */
export function isList(value) {
  return Array.isArray(value) || value instanceof DataArray;
}

/** @param {unknown} item */
const itself = (item) => item;

export class DataArray {
  /** @param {any[]} values */
  constructor(values) {
    this.values = values;
  }

  get length() {
    return this.values.length;
  }
  [Symbol.iterator]() {
    return this.values[Symbol.iterator]();
  }
  array() {
    return [...this.values];
  }
  toJSON() {
    return this.values;
  }
  toString() {
    return `[${this.values.join(", ")}]`;
  }
  first() {
    return this.values[0];
  }
  last() {
    return this.values.at(-1);
  }
  sum() {
    return this.values.reduce((total, each) => total + each, 0);
  }
  avg() {
    return this.sum() / this.length;
  }
  min() {
    return this.values.reduce((least, each) => Math.min(least, each), Infinity);
  }
  max() {
    return this.values.reduce((most, each) => Math.max(most, each), -Infinity);
  }
  /** @param {Callback} test */
  where(test) {
    return dataArray(this.values.filter(test));
  }
  /** @param {Callback} test */
  filter(test) {
    return this.where(test);
  }
  /** @param {Callback} change */
  map(change) {
    return dataArray(this.values.map(change));
  }
  /** @param {Callback} change */
  flatMap(change) {
    return dataArray(this.values.flatMap((...each) => [...(change(...each) ?? [])]));
  }
  /** @param {Callback} visit */
  forEach(visit) {
    this.values.forEach(visit);
  }
  /** @param {Callback} change */
  mutate(change) {
    this.forEach(change);
    return this;
  }
  /** @param {number} count */
  limit(count) {
    return this.slice(0, count);
  }
  /** @param {number[]} ends */
  slice(...ends) {
    return dataArray(this.values.slice(...ends));
  }
  /** @param {Iterable<unknown>} more */
  concat(more) {
    return dataArray([...this.values, ...more]);
  }
  /** @param {Callback} test */
  find(test) {
    return this.values.find(test);
  }
  /** @param {Callback} test */
  findIndex(test, from = 0) {
    return this.values.findIndex((item, at, all) => at >= from && test(item, at, all));
  }
  /** @param {Callback} test */
  every(test) {
    return this.values.every(test);
  }
  /** @param {Callback} test */
  some(test) {
    return this.values.some(test);
  }
  /** @param {Callback} test */
  none(test) {
    return !this.some(test);
  }
  /** @param {unknown} wanted */
  includes(wanted) {
    return this.indexOf(wanted) >= 0;
  }
  /** @param {string} name */
  into(name) {
    return this.map((item) => item?.[name]).where((/** @type {unknown} */ value) => value != null);
  }
  /** @param {string} name */
  to(name) {
    return this.into(name).flatMap((/** @type {unknown} */ value) => (isList(value) ? value : [value]));
  }
  join(separator = ", ") {
    return ask("function", "join", [this.values, separator]);
  }

  /** @param {unknown} wanted */
  indexOf(wanted, from = 0) {
    if (typeof wanted !== "object") return this.values.indexOf(wanted, from);
    const [rank, ...ranks] = ask("ranks", [wanted, ...this.values]);
    return ranks.indexOf(rank, from);
  }

  /** @param {string} name */
  expand(name) {
    /** @type {(item: any) => any[]} */
    const below = (item) => (item?.[name] == null ? [] : [item, ...dataArray(item[name]).values.flatMap(below)]);
    return dataArray(this.values.flatMap(below));
  }

  /**
   * @param {(item: any) => any} key
   * @param {(a: any, b: any) => number} [compare]
   */
  sort(key = itself, direction = "asc", compare) {
    const sign = direction === "desc" ? -1 : 1;
    return dataArray(
      ranked(this.values, key, compare)
        .sort((a, b) => sign * (a.rank - b.rank))
        .map((e) => e.item),
    );
  }

  /** @param {Parameters<DataArray["sort"]>} how */
  sortInPlace(...how) {
    this.values = this.sort(...how).values;
    return this;
  }

  /**
   * @param {(item: any) => any} key
   * @param {(a: any, b: any) => number} [compare]
   */
  groupBy(key = itself, compare) {
    /** @type {{key: unknown, rows: any}[]} */
    const groups = [];
    for (const entry of ranked(this.values, key, compare)) {
      (groups[entry.rank] ??= { key: entry.key, rows: dataArray([]) }).rows.values.push(entry.item);
    }
    return dataArray(groups);
  }

  /** @param {Parameters<DataArray["groupBy"]>} how */
  groupIn(...how) {
    if (!this.length || !this.every((item) => item?.rows instanceof DataArray)) return this.groupBy(...how);
    return this.map(({ key, rows }) => ({ key, rows: rows.groupIn(...how) }));
  }

  /** @param {Parameters<DataArray["groupBy"]>} how */
  distinct(...how) {
    return this.groupBy(...how).map((/** @type {any} */ group) => group.rows.first());
  }
}

/**
 * Each item with its key, and that key's place among the distinct keys.
 * @param {any[]} items
 * @param {(item: any) => any} keyOf
 * @param {(a: any, b: any) => number} [compare]
 */
function ranked(items, keyOf, compare) {
  const entries = items.map((item) => ({ item, key: keyOf(item), rank: 0 }));
  if (compare) {
    entries
      .toSorted((a, b) => compare(a.key, b.key))
      .reduce((/** @type {any} */ before, entry) => {
        entry.rank = before ? before.rank + Number(compare(before.key, entry.key) !== 0) : 0;
        return entry;
      }, undefined);
  } else {
    const ranks = ask(
      "ranks",
      entries.map((entry) => entry.key),
    );
    entries.forEach((entry, at) => (entry.rank = ranks[at]));
  }
  return entries;
}
