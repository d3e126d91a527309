// Keeps a whole version of the site for use with no network. The builder puts `self.site` above.
// A file's path names its content, so two versions' files cannot be taken for one another.

/** @type {any} */
const scope = globalThis;
/** @type {{version: string, page: string, files: string[]}} */
const { version, page, files } = scope.site;
const home = new URL("./", scope.location).href;
const cacheName = `${home} ${version}`;
const AT_ONCE = 4;

/** The browser keeps to the earlier version unless every file of this one has come. */
async function install() {
  const [cache, missing] = [await caches.open(cacheName), [...files]];
  async function fetchSome() {
    for (let file = missing.pop(); file; file = missing.pop()) {
      // The browser's own cache spares a second download, but may remember a failure.
      const response =
        (await caches.match(file)) ??
        (await fetched(file, "force-cache")) ??
        (await fetched(file, "reload"));
      if (!response) throw new Error(`${file} is not at the host`);
      await cache.put(file, response);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, fetchSome));
  await scope.skipWaiting();
}

/**
 * @param {string} file
 * @param {RequestCache} cache
 */
async function fetched(file, cache) {
  const response = await fetch(file, { cache });
  // Some hosts answer with the front page for a file that they do not have yet.
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  return response.ok && !isPage ? response : null;
}

/** A tab goes on with the version that it began with, and holds a lock of that name. */
async function dropUnusedVersions() {
  const [names, { held = [] }] = await Promise.all([caches.keys(), navigator.locks.query()]);
  for (const name of names.slice(0, Math.max(names.indexOf(cacheName), 0)))
    if (name.startsWith(`${home} `) && !held.some((lock) => lock.name === name))
      await caches.delete(name);
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(scope.clients.claim());
scope.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !address.startsWith(home)) return;
  if (address === home || address === `${home}index.html`) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(page, { headers }));
    event.waitUntil(dropUnusedVersions());
  } else {
    const kept = caches.match(address, { ignoreVary: true });
    event.respondWith(kept.then((response) => response ?? fetch(request)));
  }
};
