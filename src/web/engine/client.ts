// Calls into Rust, which runs in workers so that the page never waits for it.

import type { Calls, Reply, Request } from "./protocol";

/** The smallest module that has a vector instruction: one function, which returns a `v128`. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
  11,
];

async function compile(): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object") {
    throw new Error("This browser has no WebAssembly, or has it turned off.");
  }
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error("This browser lacks WebAssembly's vector instructions (SIMD).");
  }
  const packed = await fetch(`data:;base64,${document.getElementById("wasm")?.textContent}`);
  const bytes = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

const module = compile();
const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** One worker. It starts at the first call, and again at the first after `stop`. */
export class Client {
  private worker: Worker | null = null;
  /** A worker answers in order, so the first of these is next. */
  private waiting: ((reply: Reply) => void)[] = [];

  /** A long call tells `onProgress` what fraction of it is done. */
  constructor(private readonly onProgress?: (fraction: number) => void) {}

  async call<Name extends keyof Calls>(
    name: Name,
    args: Calls[Name][0],
    bytes?: Uint8Array,
  ): Promise<Calls[Name][1]> {
    const request: Request = { call: JSON.stringify({ [name]: args }), bytes };
    const compiled = await module;
    this.worker ??= this.start(compiled);
    this.worker.postMessage(request);
    const reply = await new Promise<Reply>(resolve => this.waiting.push(resolve));
    if ("value" in reply) return reply.value as Calls[Name][1];
    throw new Error("error" in reply ? reply.error : `Noughts stopped working: ${reply.crash}`);
  }

  /** Ends the worker if it is busy. Its calls are never answered. */
  stop(): void {
    if (this.waiting.length > 0) this.close();
  }

  /** Ends the worker even if it is idle, which frees its memory. */
  close(): void {
    this.worker?.terminate();
    this.worker = null;
    this.waiting = [];
  }

  private start(compiled: WebAssembly.Module): Worker {
    const worker = new Worker(script);
    const receive = (reply: Reply | number) => {
      if (worker !== this.worker) return;
      if (typeof reply === "number") return this.onProgress?.(reply);
      if (!("crash" in reply)) return this.waiting.shift()?.(reply);
      for (const resolve of this.waiting) resolve(reply);
      this.stop();
    };
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = ({ message }) => receive({ crash: message ?? "a worker could not start" });
    worker.postMessage(compiled);
    return worker;
  }
}

/** Holds the session, and answers everything that is quick. */
export const rust = new Client();

export const randomSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
