// Keeps the tray's fields and odds, and the page's chips, in step with the set-up.

import { redraw } from "../controls/buttons.js";
import { field } from "../controls/fields.js";
import { el } from "../site.js";
import { oddsView } from "./results.js";
import * as setup from "./setup.js";
import { parts } from "./tray.js";

let latest = 0;

export function drawForm() {
  const values = setup.values();
  /** @param {import("../controls/fields.js").Input} input */
  const draw = (input) => {
    /** @param {string} tag */
    const flip = (tag) => {
      const [from, to] = [values[input.name], input.flips_to ?? ""];
      setup.change({ [input.name]: from.toSpliced(from.indexOf(tag), 1), [to]: [...values[to], tag] });
      drawForm();
    };
    return field(input, values[input.name], (value) => (setup.change({ [input.name]: value }), drawOdds()), flip);
  };
  const isSet = (/** @type {any} */ input) => String(values[input.name]) !== String(input.default);
  parts.chooser.value = setup.form.name;
  redraw(parts.fields, setup.form.inputs.filter((input) => input.place === "main" || isSet(input)).map(draw));
  redraw(parts.more, setup.form.inputs.filter((input) => input.place === "more" && !isSet(input)).map(draw));
  drawOdds();
}

async function drawOdds() {
  const mine = ++latest;
  markChips();
  try {
    const odds = await setup.askRules("odds", { roll: (await setup.written()).roll });
    if (mine !== latest) return;
    parts.odds.replaceChildren(oddsView(odds));
    parts.refusal.textContent = "";
  } catch (error) {
    if (mine !== latest) return;
    parts.odds.replaceChildren();
    parts.refusal.textContent = /** @type {Error} */ (error).message;
  }
}

export function markChips() {
  const tags = setup.isSpent ? [] : setup.tags();
  const roles = new Map(tags.map(({ tag, input }) => [tag.toLowerCase(), input.role || "neutral"]));
  for (const chip of document.querySelectorAll(/** @type {"a"} */ (".vs-chip[data-tag]"))) {
    const role = chip.dataset.game === setup.form.game && roles.get(chip.dataset.tag?.toLowerCase() ?? "");
    if (role) chip.dataset.role = role;
    else delete chip.dataset.role;
  }
  const chips = tags.map(({ tag, input }) =>
    el("span", { class: "vs-chip", "data-role": input.role, title: input.label }, tag),
  );
  parts.summary.replaceChildren(...chips);
}
