// Draws a result and a roll's odds.

import { button, copyButton } from "../controls/buttons.js";
import { el } from "../site.js";

const MAX_DICE_SHOWN = 120;

/** @typedef {{label: string, roll: string, same_dice: boolean, group: string, changes_marks: boolean}} Step */
/**
 * @typedef {object} Result
 * @property {string} roll
 * @property {string} label
 * @property {string} tone
 * @property {string} working
 * @property {string} record
 * @property {string} text
 * @property {number[]} faces
 * @property {{kind: string, face: number, counted: boolean, note: string}[]} dice
 * @property {{name: string, counted: boolean, why: string}[]} factors
 * @property {string[]} follows
 * @property {Step[]} steps
 */

/**
 * @param {Result} result
 * @param {string} title
 */
export function resultView({ label, tone, dice, working, factors, follows }, title) {
  const faces = dice
    .slice(0, MAX_DICE_SHOWN)
    .map(({ kind, face, counted, note }) =>
      el(
        "li",
        { class: "vs-die", "data-kind": kind, "data-counted": counted, "data-note": note, title: note || kind },
        face,
        el("span", { class: "vs-unseen" }, ` ${note || (counted ? "" : "not counted")}`),
      ),
    );
  return el(
    "div",
    { class: "vs-result", "data-tone": tone },
    el("p", { class: "vs-outcome" }, el("b", {}, label), " ", el("small", {}, title)),
    el(
      "ul",
      { class: "vs-dice" },
      faces,
      dice.length > faces.length && el("li", {}, `and ${dice.length - faces.length} more`),
    ),
    el("p", { class: "vs-working" }, working),
    factors.length > 0 &&
      el(
        "ul",
        { class: "vs-factors" },
        factors.map(({ name, counted, why }) => el("li", { "data-counted": counted }, el("b", {}, name), ` ${why}`)),
      ),
    follows.map((line) => el("p", {}, line)),
  );
}

/**
 * @param {Step[]} steps
 * @param {(step: Step) => unknown} take
 */
export function stepButtons(steps, take) {
  return [...new Set(steps.map((step) => step.group))].map((group) =>
    el(
      "div",
      { class: "vs-actions", role: "group", "aria-label": group || "What next" },
      group && el("small", {}, group),
      steps
        .filter((step) => step.group === group)
        .map((step) => button(step.label, () => take(step), { "data-key": step.label })),
    ),
  );
}

/** @param {string} text */
export const chatButton = (text) => copyButton("Copy for chat", () => text);

/** @typedef {{label: string, tone: string, chance: number, percent: string}} Bar */

/** @param {{bars: Bar[], also: Bar[], mean: number | null, out_of_reach: string}} odds */
export function oddsView({ bars, also, mean, out_of_reach }) {
  if (out_of_reach) return el("p", { class: "vs-working" }, out_of_reach);
  // Outcomes share one whole. Totals are many, and are drawn against the likeliest.
  const full = mean === null ? 1 : Math.max(...bars.map((bar) => bar.chance));
  const rows = [...bars, ...also].map(({ label, tone, chance, percent }) =>
    el(
      "tr",
      { "data-tone": tone },
      el("th", { scope: "row" }, label),
      el("td", {}, el("span", { class: "vs-bar", style: `width:${(100 * chance) / full}%` })),
      el("td", {}, percent),
    ),
  );
  return el(
    "table",
    { class: "vs-odds" },
    el("caption", {}, mean === null ? "Odds" : `Odds, averaging ${mean}`),
    el("tbody", {}, rows),
  );
}
