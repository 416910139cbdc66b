// Full-text search, through Pagefind.

import { fetchJson, once, siteRoot } from "../site.js";

const FOLDER = "assets/vaultsync/search/";
// Results keep their address from the site's root.
const OPTIONS = { baseUrl: "/", excerptLength: 24, ranking: { metaWeights: { title: 5, aliases: 5 } } };

/**
 * @typedef {{url: string, title: string, excerpt: string}} Passage `excerpt` is escaped HTML with `<mark>`s
 * @typedef {{url: string, meta: {title: string}, excerpt: string, sub_results: (Passage & {locations: number[]})[]}} Found
 * @typedef {{data(): Promise<Found>}} Match
 */

/** @param {number} part */
const partUrl = (part) => new URL(`${FOLDER}${part}/`, siteRoot).href;

export const openIndex = once(async () => {
  const [parts, pagefind] = await Promise.all([fetchJson(`${FOLDER}parts.json`), import(`${partUrl(0)}pagefind.js`)]);
  const index = pagefind.createInstance({ ...OPTIONS, basePath: partUrl(0) });
  const others = Array.from({ length: parts - 1 }, (_, part) => partUrl(part + 1));
  await Promise.all([index.init(), ...others.map((url) => index.mergeIndex(url, OPTIONS))]);
  return index;
});

/**
 * @param {string} query
 * @returns {Promise<Match[]>} the best first
 */
export async function findInText(query) {
  const { results } = await (await openIndex()).search(query);
  return results;
}

/**
 * Fetches a match's page and picks the section with the most of the query in it.
 * @param {Match} match
 */
export async function describe(match) {
  const { url, meta, excerpt, sub_results: sections } = await match.data();
  const best = sections.toSorted((a, b) => b.locations.length - a.locations.length)[0];
  const heading = best && best.title !== meta.title ? best.title : "";
  return {
    url: url.slice("/".length),
    title: meta.title,
    heading,
    hash: heading ? new URL(best.url, siteRoot).hash : "",
    excerpt: best?.excerpt ?? excerpt,
  };
}
