// The `dv` object, and the running of one script.

import { ask, refusal, stringify } from "./bridge.js";
import { DataArray, dataArray, isList } from "./data-array.js";
import { furnish, unavailable } from "./surroundings.js";
import { DateTime, Duration, Link } from "./values.js";

const AsyncFunction = /** @type {any} */ (async () => {}).constructor;
// The engine puts a function's head on the lines above its body.
const LINES_ABOVE = 3;

/** What the script has shown, each as JSON. @type {string[]} */
const shown = [];

/** @param {...unknown} what */
function show(...what) {
  shown.push(stringify(what));
  return unavailable("the page's elements");
}

/** @param {any} target a path or a link */
const pathOf = (target) => String(target?.path ?? target).replace(/^!?\[\[|[#|].*$|\]\]$/g, "");

/** @param {any} page */
function pageOf(page) {
  for (const name in page) if (Array.isArray(page[name])) page[name] = pageList(page[name]);
  return page ?? undefined;
}

/**
 * Scripts treat a property's list both as an array and as a DataArray, so it answers to both.
 * @param {unknown[]} values
 */
function pageList(values) {
  const wrapped = dataArray(values);
  return new Proxy(values, {
    get: (target, name) => (name in target && name !== "values" ? Reflect.get(target, name) : bound(wrapped, name)),
  });
}

/** @type {(owner: any, name: string | symbol) => unknown} */
const bound = (owner, name) => (typeof owner[name] === "function" ? owner[name].bind(owner) : owner[name]);

/** @type {(tasks: any, keys: unknown[], byFile: boolean) => unknown[][]} */
function taskRows(tasks, keys, byFile) {
  return dataArray(tasks).values.flatMap((/** @type {any} */ task) => {
    if (isList(task.rows)) return taskRows(task.rows, [...keys, task.key], false);
    return [[byFile ? [new Link(task.path)] : keys, task]];
  });
}

/** @param {() => unknown} work */
function attempt(work) {
  try {
    return { successful: true, value: work() };
  } catch (error) {
    return { successful: false, error: /** @type {Error} */ (error).message };
  }
}

/** @param {string} origin the path of the script's note */
function dvFor(origin) {
  /** @type {Record<string, ((...given: any[]) => any) | string | object>} */
  const dv = {
    currentFilePath: origin,
    current: () => pageOf(ask("page", origin)),
    page: (target) => pageOf(ask("page", pathOf(target))),
    pages: (source = "") => dataArray(ask("pages", source).map(pageOf)),
    pagePaths: (source = "") => dataArray(ask("pages", source)).file.path,

    el: (element, value) => show("text", element, value ?? ""),
    header: (level, value) => show("text", `h${level}`, value),
    paragraph: (value) => show("text", "p", value),
    span: (value) => show("text", "span", value),
    list: (values) => show("list", dataArray(values)),
    table: (headers, rows) => show("table", dataArray(headers), dataArray(rows)),
    taskList: (tasks, byFile = true) => show("tasks", taskRows(tasks, [], byFile)),
    execute: (query) => show("query", query),
    executeJs: (source) => new AsyncFunction("dv", source)(dv),
    async view(path, input) {
      const source = ask("view", path);
      if (source == null) throw refusal("MissingView", path);
      const value = await new AsyncFunction("dv", "input", source)(dv, input);
      if (value && typeof value !== "function") show("text", "p", value);
    },

    markdownTable: (headers, rows) => ask("markdown", ["table", dataArray(headers), dataArray(rows)]),
    markdownList: (values) => ask("markdown", ["list", dataArray(values)]),
    markdownTaskList: (tasks) => ask("markdown", ["tasks", taskRows(tasks, [], false)]),
    query: async (text) => attempt(() => ask("query", text)),
    tryQuery: async (text) => ask("query", text),
    queryMarkdown: async (text) => attempt(() => ask("markdown", ["query", text])),
    tryQueryMarkdown: async (text) => ask("markdown", ["query", text]),
    evaluate: (text, data = {}) => attempt(() => ask("evaluate", text, data)),
    tryEvaluate: (text, data = {}) => ask("evaluate", text, data),

    array: dataArray,
    isArray: isList,
    isDataArray: (value) => value instanceof DataArray,
    fileLink: (path, embed = false, display) => new Link(path, "", display, embed),
    sectionLink: (path, heading, embed = false, display) => new Link(path, heading, display, embed),
    blockLink: (path, id, embed = false, display) => new Link(path, `^${id}`, display, embed),
    date: (value) => ask("function", "date", [value]),
    duration: (value) => ask("function", "dur", [value]),
    compare: (a, b) => ask("ranks", [a, b]).reduce((/** @type {number} */ x, /** @type {number} */ y) => x - y),
    equal: (a, b) => ask("evaluate", "a = b", { a, b }),
    func: new Proxy(
      {},
      {
        get:
          (_none, name) =>
          (/** @type {unknown[]} */ ...given) =>
            ask("function", name, given),
      },
    ),
    luxon: { DateTime, Duration },
    io: {
      load: async (/** @type {unknown} */ target) => ask("load", pathOf(target)) ?? undefined,
      csv: async (/** @type {unknown} */ target) => dataArray(ask("csv", pathOf(target))),
      normalize: (/** @type {unknown} */ target) => ask("resolve", pathOf(target)) ?? pathOf(target),
    },
    app: unavailable("app"),
    container: unavailable("the page's elements"),
    component: unavailable("dv.component"),
  };
  return dv;
}

/**
 * Leaves the script's end in `globalThis.ended`.
 * @param {string} jobJson
 */
export async function run(jobJson) {
  const job = JSON.parse(jobJson);
  const world = /** @type {any} */ (globalThis);
  furnish(job);
  const dv = dvFor(job.path);
  Object.assign(world, { dv, dataview: dv, DateTime, luxon: dv.luxon });
  try {
    const isValue = job.inline && !/\bawait\b/.test(job.source);
    const value = await (isValue ? (0, eval)(job.source) : new AsyncFunction(job.source).call(dv));
    if (job.inline && value !== undefined && typeof value !== "function") show("text", "span", value);
    world.ended = `{"shown":[${shown.join(",")}]}`;
  } catch (error) {
    shown.length = 0;
    const line = /anonymous \([^)]*?:(\d+)/.exec(/** @type {Error} */ (error)?.stack ?? "")?.[1];
    world.ended = stringify({ error: String(error), line: line ? Math.max(Number(line) - LINES_ABOVE, 0) : 0 });
  }
}
