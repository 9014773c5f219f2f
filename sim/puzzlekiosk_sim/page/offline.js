// The site's service worker. It keeps one whole version of the site, and answers from that.

/** @type {Record<string, string>} each file's hash, by its path. `puzzlekiosk site` fills this in. */
const HASHES = {};

const worker = /** @type {any} */ (self);
const TOP = worker.registration.scope; // Other sites may share this host, and so its caches.

// A file is kept under its hash, so a new version fetches only what has changed, and spoils nothing of the old.
const keyOf = (/** @type {string} */ path) => new URL(`${path}?${encodeURIComponent(HASHES[path])}`, TOP).href;

async function keepAll() {
  const cache = await caches.open(TOP);
  // One at a time, so as not to hold up the page.
  for (const [path, hash] of Object.entries(HASHES)) {
    if (await cache.match(keyOf(path))) continue;
    // A host that is half way through an update may serve a file with the wrong hash. The whole version then fails.
    const get = (/** @type {RequestCache} */ mode) => fetch(new URL(path, TOP), { cache: mode, integrity: `sha256-${hash}` });
    const response = await get("force-cache").catch(() => get("reload"));
    // A browser will open no page from an answer that was redirected.
    await cache.put(keyOf(path), response.redirected ? new Response(await response.blob()) : response);
  }
}

async function dropOthers() {
  const [cache, wanted] = [await caches.open(TOP), Object.keys(HASHES).map(keyOf)];
  for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
}

// A page asks for this when it can be reloaded. With a second tab open nothing happens, since that tab would mix two versions.
async function takeOver() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const isOurs = (/** @type {any} */ { url, frameType }) => url.startsWith(TOP) && frameType !== "nested";
  if (tabs.filter(isOurs).length < 2) await worker.skipWaiting();
}

addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepAll()));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOthers()));
addEventListener("message", (/** @type {any} */ event) => event.waitUntil(takeOver()));
addEventListener("fetch", (/** @type {any} */ event) => {
  const [address] = event.request.url.split(/[?#]/);
  const path = address.slice(TOP.length) || "index.html";
  if (!address.startsWith(TOP) || !Object.hasOwn(HASHES, path)) return;
  event.respondWith(caches.match(keyOf(path), { cacheName: TOP }).then((kept) => kept ?? fetch(event.request)));
});
