// Rolls on a table, and on whatever its rows roll in turn.

import { ask } from "../core/rules.js";
import { el, fetchJson, siteHtml } from "../site.js";

const MAX_NESTED_ROLLS = 100;

/**
 * @param {DOMStringMap} button the data of a table's button
 * @param {{left: number}} budget tables can roll on each other for ever
 * @returns {Promise<{title: string, picks: HTMLElement[]}>}
 */
export async function rollTable({ table = "", count = "1" }, budget = { left: MAX_NESTED_ROLLS }) {
  const { title, formula, rows } = await fetchJson(table);
  const ranges = rows.map((/** @type {any} */ { low, high }) => ({ low, high }));
  const rolled = await ask("table", { formula, rows: ranges, count: Number(count) });
  const picks = [];
  for (const { total, row } of rolled.picks) {
    const text = el("div", {}, row === null ? "No row has this total." : siteHtml(rows[row].html));
    await rollNested(text, budget);
    picks.push(
      el("div", { class: "vs-pick" }, el("span", { class: "vs-die", "data-counted": true }, total), " ", text),
    );
  }
  return { title, picks };
}

/**
 * Plain dice and tables are rolled at once. A game's roll needs its player, and stays a button.
 * @param {HTMLElement} text
 * @param {{left: number}} budget
 */
async function rollNested(text, budget) {
  for (const nested of text.querySelectorAll(/** @type {"button"} */ (".vs-roll"))) {
    if (budget.left-- <= 0) return;
    const { table, roll = "" } = nested.dataset;
    if (table) {
      nested.replaceWith(...(await rollTable(nested.dataset, budget)).picks);
    } else if (/^[\d(-]|^d[\d%F[]/i.test(roll)) {
      const { label } = await ask("roll", { roll });
      nested.replaceWith(el("b", {}, label), " ", el("small", {}, `(${nested.textContent})`));
    }
  }
}
