// What `build.js` supplies.

declare module "noughts-wasm" {
  export function initSync(options: { module: WebAssembly.Module }): void;
  export class WebAdapter {
    call(json: string, bytes: Uint8Array): string;
  }
}

declare const WORKER_SCRIPT: string;
