// Builds an item. The rules that check the vault appraise each change.

import { button, download, redraw } from "../controls/buttons.js";
import { field } from "../controls/fields.js";
import { queue } from "../core/queue.js";
import { ask, startingNotice } from "../core/rules.js";
import { el, gameData, siteHtml } from "../site.js";

/** @typedef {import("../controls/fields.js").Input} Input */

/** @type {Record<string, Pick<Input, "kind" | "default">>} */
const PROPERTY_TYPES = {
  number: { kind: "number", default: 0 },
  text: { kind: "text", default: "" },
  list: { kind: "tags", default: [] },
  checkbox: { kind: "flag", default: false },
};

/** @param {HTMLElement} page */
export async function enhance(page) {
  const { builder: kinds, tags: rules } = await gameData();
  if (!kinds.length) return page.replaceChildren(el("p", { class: "vs-empty" }, "There are no tags to build with."));
  const choices = kinds.map((/** @type {any} */ kind) => kind.title);
  const content = el("div", { class: "vs-builder" });
  /** @param {string} title */
  const choose = (title) => content.replaceChildren(...builderFor(kinds[choices.indexOf(title)], rules));
  page.replaceChildren(
    field({ name: "kind", label: "Kind", kind: "choice", default: "", choices }, choices[0], choose),
    content,
  );
  choose(choices[0]);
}

/**
 * @param {any} kind
 * @param {Record<string, {html: string}>} rules
 */
function builderFor(kind, rules) {
  /** @type {Record<string, any>[]} */
  const [item, extra] = [{}, {}];
  /** Each chosen tag's value. @type {Map<string, string>} */
  const chosen = new Map();
  const verdict = el("div", { "aria-live": "polite" });
  const inTurn = queue((error) => verdict.replaceChildren(el("p", { class: "vs-refusal" }, error.message)));
  const appraise = () =>
    inTurn(async () => {
      const traits = [...chosen].map(([name, value]) => (value ? `${name} (${value})` : name));
      redraw(verdict, verdictView(await ask("gear", { kind, item: { ...item, traits }, extra })));
    });

  /** @type {(values: Record<string, any>) => (input: Input) => HTMLElement} */
  const bound = (values) => (input) =>
    field(input, (values[input.name] = input.default), (value) => ((values[input.name] = value), appraise()));
  /** @type {Input[]} */
  const own = Object.entries(kind.properties).map(([name, type]) => ({
    name,
    label: name,
    ...(Array.isArray(type)
      ? { kind: /** @type {const} */ ("choice"), default: type[0], choices: type }
      : PROPERTY_TYPES[type]),
  }));

  /** @param {any} tag */
  function option({ id, name, cost }) {
    const update = () => {
      value.hidden = !box.checked;
      if (box.checked) chosen.set(name, value.value.trim().replace(/[(),]/g, ""));
      else chosen.delete(name);
      appraise();
    };
    const box = el("input", { type: "checkbox", onchange: update });
    const value = el("input", {
      type: "text",
      hidden: true,
      "aria-label": `Value of ${name}`,
      placeholder: "Value, if any",
      oninput: update,
    });
    const price = el("span", { class: "vs-cost" }, cost ? `Cost ${cost}` : "Free");
    return el(
      "div",
      { class: "vs-option" },
      el("label", {}, box, el("b", {}, name), price),
      siteHtml(rules[id]?.html ?? ""),
      value,
    );
  }

  const fields = [
    ...[{ name: "name", label: "Name", kind: "text", default: "" }, ...kind.fields].map(bound(item)),
    ...own.map(bound(extra)),
  ];
  appraise();
  return [
    el(
      "div",
      {},
      el("div", { class: "vs-fields" }, fields),
      el("fieldset", {}, el("legend", {}, "Tags"), kind.tags.map(option)),
    ),
    el("div", { class: "vs-verdict vs-card" }, startingNotice(), verdict),
  ];
}

/** @param {{spent: number, budget: number | null, stats: string[][], faults: string[], file: string, note: string}} found */
function verdictView({ spent, budget, stats, faults, file, note }) {
  const rows = [["Budget", budget === null ? "" : `${spent} of ${budget}`], ...stats].filter(([, text]) => text);
  return [
    el(
      "dl",
      { class: "vs-stats" },
      rows.map(([label, text]) => el("div", {}, el("dt", {}, label), el("dd", {}, text))),
    ),
    ...faults.map((fault) => el("p", { class: "vs-refusal" }, fault)),
    button("Download as a note", () => download(file, note, "text/markdown"), {
      class: "vs-action vs-primary",
      disabled: faults.length > 0,
      "data-key": "download",
    }),
  ];
}
