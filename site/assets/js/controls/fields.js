// A form's field for each kind of input that the rules describe.

import { el } from "../site.js";
import { button, redraw } from "./buttons.js";

/**
 * @typedef {object} Input
 * @property {string} name
 * @property {string} label
 * @property {"number" | "flag" | "choice" | "text" | "tags"} kind
 * @property {any} default
 * @property {string} [help]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [step]
 * @property {string[]} [choices]
 * @property {boolean} [required]
 * @property {string} [role]
 * @property {string} [flips_to]
 * @property {string} [place]
 */
/** @typedef {(value: any) => unknown} Change */
/** @typedef {(input: Input, value: any, change: Change, shared: any, flip?: (tag: string) => unknown) => HTMLElement} Control */

let made = 0;

/**
 * @param {Input} input
 * @param {any} value
 * @param {Change} change
 * @param {(tag: string) => unknown} [flip] moves a tag to the input that works the other way
 */
export function field(input, value, change, flip) {
  const id = `vs-field-${++made}`;
  const shared = { id, "data-key": input.name, "aria-describedby": input.help ? `${id}-help` : undefined };
  const control = CONTROLS[input.kind](input, value, change, shared, flip);
  const help = input.help && el("small", { id: `${id}-help` }, input.help);
  return el(
    "div",
    { class: "vs-input", "data-kind": input.kind },
    el("label", { for: id }, input.label),
    control,
    help,
  );
}

/**
 * @param {Pick<Input, "label" | "minimum" | "maximum" | "step">} input
 * @param {number} value
 * @param {Change} change
 * @param {Record<string, string | undefined>} shared
 */
export function stepper({ label, minimum, maximum, step }, value, change, shared) {
  const box = el("input", { ...shared, type: "number", value, min: minimum, max: maximum, step });
  box.addEventListener("input", () => box.value && change(Number(box.value)));
  /** @type {(sign: string, word: string, by: number) => HTMLElement} */
  const nudge = (sign, word, by) =>
    button(sign, () => (box.stepUp(by), change(Number(box.value))), {
      "aria-label": `${word} ${label}`,
      "data-key": `${shared["data-key"]} ${word}`,
    });
  return el("span", { class: "vs-stepper" }, nudge("−", "Lower", -1), box, nudge("+", "Raise", 1));
}

/** @type {Record<Input["kind"], Control>} */
const CONTROLS = {
  number: stepper,
  flag: (_input, checked, change, shared) =>
    el("input", { ...shared, type: "checkbox", checked, onchange: (event) => change(event.target.checked) }),
  text: ({ required }, value, change, shared) =>
    el("input", {
      ...shared,
      type: "text",
      value,
      required,
      autocomplete: "off",
      oninput: (event) => change(event.target.value),
    }),
  choice: ({ choices = [] }, value, change, shared) =>
    el(
      "select",
      { ...shared, onchange: (event) => change(event.target.value) },
      choices.map((choice) => el("option", { selected: choice === value }, choice)),
    ),
  tags: tagList,
};

/**
 * @param {Input} input
 * @param {string[]} tags
 * @param {Change} change
 * @param {Record<string, string>} shared
 * @param {(tag: string) => unknown} [flip]
 */
function tagList(input, tags, change, shared, flip) {
  const chips = el("span", { class: "vs-chips" });
  const box = el("input", { ...shared, type: "text", placeholder: "Add…", autocomplete: "off", enterkeyhint: "done" });
  const draw = () => redraw(chips, tags.map(chip));
  /** @param {string[]} now */
  const set = (now) => ((tags = now), draw(), change(now));
  /** @type {(tag: string, at: number) => HTMLElement} */
  const chip = (tag, at) =>
    el(
      "span",
      { class: "vs-chip", "data-role": input.role },
      flip && input.flips_to
        ? button(tag, () => flip(tag), { class: "", "aria-label": `Flip ${tag}`, "data-key": `flip ${tag}` })
        : tag,
      button("×", () => set(tags.toSpliced(at, 1)), { class: "vs-remove", "aria-label": `Remove ${tag}` }),
    );
  const add = () => {
    const typed = box.value
      .split(/,(?![^([]*[)\]])/)
      .map((tag) => tag.trim())
      .filter(Boolean);
    box.value = "";
    if (typed.length) set([...tags, ...typed].slice(input.maximum === 1 ? -1 : 0));
  };
  box.addEventListener("change", add);
  box.addEventListener("keydown", (event) => event.key === "Enter" && box.value && (event.preventDefault(), add()));
  draw();
  return el("span", { class: "vs-tag-list" }, chips, box);
}
