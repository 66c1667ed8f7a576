// What only a hosted page can do: be installed, work offline, and take up a new release.

import { notify } from "./notices";

export function goOffline(): void {
  if (location.protocol === "file:" || !("serviceWorker" in navigator)) return;
  for (const [rel, href] of [
    ["manifest", "manifest.webmanifest"],
    ["apple-touch-icon", "icon.png"],
  ]) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  }
  const { serviceWorker } = navigator;
  let isCached = serviceWorker.controller !== null;
  serviceWorker.addEventListener("controllerchange", () => {
    const button = { label: "Reload", run: () => location.reload() };
    if (isCached) notify({ text: "A new release is ready. Your games stay.", button });
    isCached = true;
  });
  // Without a network, or in a private window, these fail and the page plays on.
  const register = () =>
    serviceWorker
      .register("service-worker.js")
      .then(registration => registration.update())
      .catch(() => {});
  void register();
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || register());
  // Asked of a plain tab, this would put up a prompt in some browsers.
  if (matchMedia("(display-mode: standalone)").matches) void navigator.storage?.persist?.();
}
