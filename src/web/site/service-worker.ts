// Serves the site from a cache, so that it opens offline. Games are not in the cache, and nothing
// here touches them.

declare const self: ServiceWorkerGlobalScope;
/** A hash of the other files. A browser takes up a release when this script's bytes change. */
declare const RELEASE: string;

const PAGE = "index.html";
const FILES = [PAGE, "manifest.webmanifest", "icon.png"];
const { scope } = self.registration;
/** One host may have several copies of the site, which share its caches. */
const PREFIX = `noughts ${scope} `;
const CACHE = PREFIX + RELEASE;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const store = async (file: string) => {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    // Some hosts redirect index.html to its folder, and a page cannot be served from a redirect.
    await cache.put(file, new Response(response.body, { headers: response.headers }));
  };
  await Promise.all(FILES.map(store));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter(name => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map(name => caches.delete(name)));
  await self.clients.claim();
}

self.addEventListener("install", event => event.waitUntil(install()));
self.addEventListener("activate", event => event.waitUntil(activate()));
self.addEventListener("fetch", event => {
  const { origin, pathname } = new URL(event.request.url);
  const file =
    origin + pathname === scope ? PAGE : FILES.find(it => scope + it === origin + pathname);
  if (!file) return;
  const cached = caches.match(file, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(cached.then(response => response ?? fetch(event.request)));
});

export {};
