// The globals that a script finds: a stopped clock, seeded chance, and what Obsidian adds to the language.

import { ask, refusal } from "./bridge.js";

const ONLY_IN_OBSIDIAN = [
  "app",
  "document",
  "window",
  "require",
  "moment",
  "customJS",
  "cJS",
  "fetch",
  "createEl",
  "createDiv",
  "createSpan",
  "activeDocument",
  "localStorage",
  "Notice",
  "setTimeout",
  "setInterval",
  "navigator",
];

/**
 * Stands for something of Obsidian's. Holding it is harmless, and using it stops the script.
 * @param {string} name
 * @returns {any}
 */
export function unavailable(name) {
  const refuse = () => {
    throw refusal("NeedsObsidian", name);
  };
  const get = (/** @type {unknown} */ _target, /** @type {unknown} */ key) => (key === "then" ? undefined : refuse());
  return new Proxy(function () {}, { get, set: refuse, apply: refuse, construct: refuse });
}

/** @param {{now: number, seed: number}} job */
export function furnish({ now, seed }) {
  const world = /** @type {any} */ (globalThis);
  for (const name of ONLY_IN_OBSIDIAN) world[name] = unavailable(name);
  world.console = new Proxy({}, { get: () => () => {} });
  world.performance = { now: () => 0 };
  world.Date = new Proxy(Date, {
    construct: (RealDate, parts) => Reflect.construct(RealDate, parts.length ? parts : [now]),
    apply: (RealDate) => new RealDate(now).toString(),
  });
  Date.now = () => now;

  // Park and Miller's generator.
  let state = (seed % 2147483646) + 1;
  Math.random = () => ((state = (state * 48271) % 2147483647) - 1) / 2147483646;

  const keys = new Map();
  /** @type {(text: unknown, options?: {numeric?: boolean, sensitivity?: string}) => string} */
  const keyOf = (text, { numeric = false, sensitivity = "" } = {}) => {
    const name = `${numeric} ${sensitivity} ${text}`;
    if (!keys.has(name)) keys.set(name, ask("collation", String(text), numeric, sensitivity === "base"));
    return keys.get(name);
  };
  extend(String.prototype, {
    contains: String.prototype.includes,
    /** @type {(other: unknown, locale: unknown, options: any) => number} */
    localeCompare(other, _locale, options) {
      const [mine, theirs] = [keyOf(this, options), keyOf(other, options)];
      return Number(mine > theirs) - Number(mine < theirs);
    },
  });
  extend(Array.prototype, {
    contains: Array.prototype.includes,
    /** @this {unknown[]} */
    first() {
      return this[0];
    },
    /** @this {unknown[]} */
    last() {
      return this.at(-1);
    },
    /** @this {unknown[]} */
    unique() {
      return [...new Set(this)];
    },
  });
}

/**
 * @param {object} prototype
 * @param {object} methods
 */
function extend(prototype, methods) {
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}
