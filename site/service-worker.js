// Keeps the site for use with no signal. The build serves this as sw.js, below a line that sets
// EDITION to the digest of offline.json, so browsers see a new worker whenever any file changes.
//
// A file is kept under its address and digest. Two editions can therefore share one cache, and
// an update fetches only what changed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const CACHE = `vaultsync-1 ${ROOT}`;
const WHOLE_SITE_WANTED = `${ROOT}?whole-site`;
const NETWORK_PATIENCE_MS = 1500;
const QUIET_MS = 250;
const SAVING_TURN_MS = 1000;
const SAVED_AT_ONCE = 3;

/** @typedef {{url: string, size: number, digest: string, unasked: boolean}} SiteFile */

const LIST = { url: `${ROOT}offline.json`, size: 0, digest: EDITION, unasked: true };
/** @type {Promise<Map<string, SiteFile>> | undefined} */
let listed;
/** @type {Map<SiteFile, Promise<void>>} */
const downloads = new Map();
let readerRequests = 0;

worker.addEventListener("install", (event) => event.waitUntil(prepareEdition()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldEdition()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(ROOT)) event.respondWith(answer(event));
});
worker.addEventListener("message", (event) => {
  const reply = (/** @type {unknown} */ result) => event.ports[0].postMessage(result);
  event.waitUntil(saveForOneTurn(event.data).then(reply, (error) => reply({ failure: error.name })));
});

/** The old edition goes on serving until this one has everything that the old one had. */
async function prepareEdition() {
  const files = await siteFiles();
  if (worker.registration.active) {
    await dropCopies((key) => !files.has(addressOf(key)) && ![ROOT, LIST.url].includes(addressOf(key)));
    const keys = await heldKeys();
    const held = new Set([...keys].map(addressOf));
    const wanted = [...files.values()].filter((file) => isWanted(file, keys) || held.has(file.url));
    await saveEach(wanted.filter((file) => !isHeld(file, keys)), Infinity);
  }
  await worker.skipWaiting();
}

async function dropOldEdition() {
  const current = new Set([LIST, ...(await siteFiles()).values()].flatMap(keysOf));
  await dropCopies((key) => !current.has(key) && key !== WHOLE_SITE_WANTED);
  await worker.clients.claim();
}

/**
 * Browsers stop a worker that runs long, so a page asks for one turn after another.
 * @param {{page: string, wholeSite: boolean}} wish
 */
async function saveForOneTurn({ page, wholeSite }) {
  if (wholeSite) await (await caches.open(CACHE)).put(WHOLE_SITE_WANTED, new Response());
  const files = [...(await siteFiles()).values()];
  const keys = await heldKeys();
  const missing = files.filter((file) => !isHeld(file, keys));
  const open = addressOf(page);
  const queue = missing.filter((file) => file.url === open);
  queue.push(...missing.filter((file) => file.url !== open && isWanted(file, keys)));
  const [missed, queued] = [sizeOf(missing), sizeOf(queue)];
  await saveEach(queue, Date.now() + SAVING_TURN_MS);
  return { total: sizeOf(files), missing: missed - queued + sizeOf(queue), saving: queue.length > 0 };
}

/** @param {FetchEvent} event */
async function answer(event) {
  const { request } = event;
  // With no list, as when storage is full, the site still works online.
  const file = (await siteFiles().catch(() => undefined))?.get(addressOf(request.url));
  const copy = file && (await copyOf(file));
  // A full load shows a republished page at once, and media players need the server's ranges.
  if (copy && request.mode !== "navigate" && !request.headers.has("range")) return copy;
  const fresh = file && !copy ? fetchAndKeep(event, file) : fetch(request);
  if (copy) {
    const usable = fresh.then((response) => (response.status < 500 ? response : copy)).catch(() => copy);
    return Promise.race([usable, pause(NETWORK_PATIENCE_MS).then(() => copy)]);
  }
  return request.mode === "navigate" ? fresh.catch(notSavedPage) : fresh;
}

/**
 * @param {FetchEvent} event
 * @param {SiteFile} file
 */
async function fetchAndKeep(event, file) {
  const saved = await downloads.get(file)?.then(() => copyOf(file), () => undefined);
  if (saved) return saved;
  const response = fetch(event.request);
  readerRequests += 1;
  const kept = response.then((arriving) => keepIfCurrent(file, arriving.clone()));
  // The reader has the response either way, and a later turn of saving tries again.
  event.waitUntil(Promise.allSettled([kept]).then(() => pause(QUIET_MS)).then(() => (readerRequests -= 1)));
  return response;
}

function notSavedPage() {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>No connection</title>
    <meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
    <main style="font: 1.1rem/1.5 system-ui; margin: 20vh auto; max-width: 22em"><h1>No connection</h1>
    <p>This page is not saved on this device.<p><a href="">Try again</a> · <a href="${ROOT}">Home</a></main>`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html" } });
}

/** This edition's files by address. */
function siteFiles() {
  listed ??= readList();
  listed.catch(() => (listed = undefined));
  return listed;
}

async function readList() {
  if (!(await copyOf(LIST))) await download(LIST);
  /** @type {[path: string, size: number, digest: string, unasked: boolean][]} */
  const rows = await (await copyOf(LIST))?.json();
  return new Map(
    rows.map(([path, size, digest, unasked]) => {
      const url = addressOf(ROOT + path.split("/").map(encodeURIComponent).join("/"));
      return [url, { url, size, digest, unasked }];
    }),
  );
}

/**
 * Saves files from the front of `queue` until `deadline`, giving way to the reader's own requests.
 * @param {SiteFile[]} queue
 * @param {number} deadline
 */
async function saveEach(queue, deadline) {
  async function saveInTurn() {
    while (queue.length && Date.now() < deadline) {
      const file = readerRequests ? undefined : queue.shift();
      await (file ? save(file) : pause(QUIET_MS));
    }
  }
  await Promise.all(Array.from({ length: SAVED_AT_ONCE }, saveInTurn));
}

/** @param {SiteFile} file */
async function save(file) {
  if (await copyOf(file)) return;
  if (!downloads.has(file)) downloads.set(file, download(file).finally(() => downloads.delete(file)));
  await downloads.get(file);
}

/** @param {SiteFile} file */
async function download(file) {
  // The browser may well hold the file already, or an earlier edition of it.
  if (await keepIfCurrent(file, await fetch(file.url, { cache: "force-cache", priority: "low" }))) return;
  const response = await fetch(file.url, { cache: "reload", priority: "low" });
  if (await keepIfCurrent(file, response.clone())) return;
  // Some hosts add to each page that they serve. Such a page is trusted for this edition only.
  if (!response.ok || !file.url.endsWith("/")) throw new Error(`${file.url} is not as it was published.`);
  await keep(`${file.url}?${EDITION}`, await response.arrayBuffer(), response);
}

/**
 * @param {SiteFile} file
 * @param {Response} response
 */
async function keepIfCurrent(file, response) {
  if (response.status !== 200) return false;
  const bytes = await response.arrayBuffer();
  const hash = new DataView(await crypto.subtle.digest("SHA-256", bytes));
  const current = hash.getBigUint64(0) === BigInt(`0x${file.digest}`);
  if (current) await keep(`${file.url}?${file.digest}`, bytes, response);
  return current;
}

/**
 * A new response, since browsers refuse to navigate to a stored one that was redirected.
 * @param {string} key
 * @param {ArrayBuffer} bytes
 * @param {Response} response
 */
async function keep(key, bytes, response) {
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await (await caches.open(CACHE)).put(key, new Response(bytes, { headers }));
}

/** @param {SiteFile} file */
async function copyOf(file) {
  const [verified, trusted] = keysOf(file);
  const options = { cacheName: CACHE };
  return (await caches.match(verified, options)) ?? caches.match(trusted, options);
}

/** @param {(key: string) => boolean} isUnwanted */
async function dropCopies(isUnwanted) {
  const cache = await caches.open(CACHE);
  await Promise.all([...(await heldKeys())].filter(isUnwanted).map((key) => cache.delete(key)));
}

async function heldKeys() {
  const requests = await (await caches.open(CACHE)).keys();
  return new Set(requests.map((request) => request.url));
}

/** @type {(file: SiteFile) => string[]} */
const keysOf = ({ url, digest }) => [`${url}?${digest}`, `${url}?${EDITION}`];

/** @type {(file: SiteFile, keys: Set<string>) => boolean} */
const isHeld = (file, keys) => keysOf(file).some((key) => keys.has(key));

/** @type {(file: SiteFile, keys: Set<string>) => boolean} */
const isWanted = (file, keys) => file.unasked || keys.has(WHOLE_SITE_WANTED);

/** @type {(files: SiteFile[]) => number} */
const sizeOf = (files) => files.reduce((sum, file) => sum + file.size, 0);

/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * One spelling for all the addresses of a file: with no query, no `index.html`, and escaped alike.
 * @param {string} url
 */
function addressOf(url) {
  const path = url.slice(ROOT.length).replace(/(?<=^|\/)index\.html(?=$|[?#])|[?#].*/g, "");
  const escape = (/** @type {string} */ mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return ROOT + path.replace(/[^\w%/.~-]/g, escape);
}
