// A worker's whole script. Its first message is the compiled module, and each later one a call.

import { initSync, WebAdapter } from "noughts-wasm";
import type { Reply, Request } from "./protocol";

let adapter: WebAdapter;

function reply({ call, bytes }: Request): Reply {
  try {
    return JSON.parse(adapter.call(call, bytes ?? new Uint8Array()));
  } catch (error) {
    return { crash: `${error}` };
  }
}

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  self.onmessage = ({ data }: MessageEvent<Request>) => postMessage(reply(data));
  initSync({ module });
  adapter = new WebAdapter();
};
