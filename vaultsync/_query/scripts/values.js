// Links, dates and durations as a script sees them. Python does their arithmetic and formatting.

import { ask, revivers } from "./bridge.js";
import { dataArray } from "./data-array.js";

/** @type {(text: string, a: unknown, b?: unknown) => any} */
const work = (text, a, b) => ask("evaluate", text, { a, b });

export class Link {
  /** @param {string} path */
  constructor(path, anchor = "", display = "", embed = false) {
    this.path = path;
    this.subpath = anchor.replace(/^\^/, "") || undefined;
    this.type = anchor.startsWith("^") ? "block" : anchor ? "header" : "file";
    this.display = display || undefined;
    this.embed = embed;
  }

  /** @param {Partial<Link>} changes */
  with(changes) {
    return Object.assign(new Link(""), this, changes);
  }
  /** @param {string} display */
  withDisplay(display) {
    return this.with({ display });
  }
  /** @param {string} subpath */
  withHeader(subpath) {
    return this.with({ subpath, type: "header" });
  }
  toFile() {
    return this.with({ subpath: undefined, type: "file" });
  }
  toEmbed() {
    return this.with({ embed: true });
  }
  fromEmbed() {
    return this.with({ embed: false });
  }
  fileName() {
    return this.path.replace(/^.*\/|\.md$/g, "");
  }
  /** @param {unknown} other */
  equals(other) {
    return work("a = b", this, other);
  }
  markdown() {
    return work("string(a)", this);
  }
  toString() {
    return this.markdown();
  }

  toJSON() {
    const anchor = (this.type === "block" ? "^" : "") + (this.subpath ?? "");
    return { $type: "link", path: this.path, anchor, display: this.display, embed: this.embed };
  }
}

export class Duration {
  /** @param {Record<string, number>} units */
  constructor(units) {
    this.units = Object.fromEntries(Object.entries(units).map(([name, n]) => [name.replace(/s?$/, "s"), n]));
    Object.assign(this, this.units);
  }

  /** @param {any} units */
  static fromObject(units) {
    return units instanceof Duration ? units : new Duration(units);
  }
  /** @param {string} unit */
  as(unit) {
    return work("a[b]", this, unit.replace(/s?$/, "s"));
  }
  /** @param {unknown} other */
  plus(other) {
    return work("a + b", this, Duration.fromObject(other));
  }
  /** @param {unknown} other */
  minus(other) {
    return work("a - b", this, Duration.fromObject(other));
  }
  /** @param {string} format */
  toFormat(format) {
    return work("durationformat(a, b)", this, format);
  }
  toHuman() {
    return work("string(a)", this);
  }
  toObject() {
    return this.units;
  }
  toMillis() {
    return this.as("milliseconds");
  }
  valueOf() {
    return this.toMillis();
  }
  toString() {
    return this.toHuman();
  }
  toJSON() {
    return { $type: "duration", units: this.units };
  }
}

export class DateTime {
  /** @param {number} ts */
  constructor(ts, offset = 0) {
    const local = new Date(ts + offset * 60_000);
    this.ts = ts;
    this.offset = offset;
    this.isValid = true;
    this.year = local.getUTCFullYear();
    this.month = local.getUTCMonth() + 1;
    this.day = local.getUTCDate();
    this.weekday = local.getUTCDay() || 7;
    this.hour = local.getUTCHours();
    this.minute = local.getUTCMinutes();
    this.second = local.getUTCSeconds();
  }

  static now() {
    return new DateTime(Date.now());
  }
  /** @param {string} text */
  static fromISO(text) {
    return work("date(a)", text);
  }
  /** @param {number} ts */
  static fromMillis(ts) {
    return new DateTime(ts);
  }
  /** @param {string} format */
  toFormat(format) {
    return work("dateformat(a, b)", this, format);
  }
  /** @param {unknown} duration */
  plus(duration) {
    return work("a + b", this, Duration.fromObject(duration));
  }
  /** @param {unknown} duration */
  minus(duration) {
    return work("a - b", this, Duration.fromObject(duration));
  }
  /** @param {string} unit */
  startOf(unit) {
    return ask("startOf", this, unit);
  }
  /** @param {DateTime} other */
  equals(other) {
    return this.ts === other?.ts;
  }
  toISODate() {
    return this.toFormat("yyyy-MM-dd");
  }
  toISO() {
    return this.toFormat("yyyy-MM-dd'T'HH:mm:ss.SSSZZ");
  }
  toLocaleString() {
    return this.toFormat("D");
  }
  toJSDate() {
    return new Date(this.ts);
  }
  toMillis() {
    return this.ts;
  }
  valueOf() {
    return this.ts;
  }
  toString() {
    return this.toISO();
  }
  toJSON() {
    return { $type: "date", ts: this.ts, offset: this.offset };
  }

  /** @param {DateTime} earlier */
  diff(earlier, unit = "milliseconds") {
    const exact = new Duration({ milliseconds: this.ts - earlier.ts });
    return new Duration({ [unit]: (/^(year|month)/.test(unit) ? work("a - b", this, earlier) : exact).as(unit) });
  }
}

/** @param {{fields: Record<string, any>, later: string[]}} sent */
function fileOf({ fields, later }) {
  /** @type {(value: unknown) => unknown} */
  const wrapped = (value) => (Array.isArray(value) ? dataArray(value) : value);
  for (const name of Object.keys(fields)) fields[name] = wrapped(fields[name]);
  for (const name of later) {
    /** @type {unknown} */
    let value;
    const get = () => (value ??= wrapped(ask("field", fields.path, name)));
    Object.defineProperty(fields, name, { get, enumerable: true });
  }
  return Object.defineProperty(fields, "toJSON", { value: () => ({ $type: "file", path: fields.path }) });
}

revivers.number = ({ text }) => Number(text);
revivers.link = ({ path, anchor, display, embed }) => new Link(path, anchor, display, embed);
revivers.date = ({ ts, offset }) => new DateTime(ts, offset);
revivers.duration = ({ units }) => new Duration(units);
revivers.file = fileOf;
