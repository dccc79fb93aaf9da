// When a page cannot be had, shows the offline page. No score is ever served from a cache.

const CACHE = "offline-{{ version }}";
const FILES = [{% for file in files %}"{{ file|escapejs }}", {% endfor %}];
const GATEWAY_ERRORS = [502, 503, 504];

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const outdated = (names) => names.filter((name) => name !== CACHE).map((name) => caches.delete(name));
  event.waitUntil(caches.keys().then((names) => Promise.all([...outdated(names), clients.claim()])));
});

const kept = (path) => caches.match(path, { ignoreVary: true });

async function pageOrStandings(request) {
  const response = await fetch(request).catch(() => null);
  if (response && !GATEWAY_ERRORS.includes(response.status)) return response;
  return (await kept(FILES[0])) ?? response ?? Response.error();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(pageOrStandings(request));
  else if (FILES.includes(pathname)) event.respondWith(fetch(request).catch(() => kept(pathname)));
});
