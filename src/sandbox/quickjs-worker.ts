// A thread that runs one script in QuickJS. See quickjs.ts for the other end.
import { parentPort, workerData } from "node:worker_threads";
import { newQuickJSWASMModule, newVariant, RELEASE_SYNC } from "quickjs-emscripten";

const PAGES_PER_MIB = 16;
const STARTING_MIB = 16;
const STACK_BYTES = 256 * 1024;

// Node's types leave WebAssembly out.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => never };

const { script, memoryMiB } = workerData as { script: string; memoryMiB: number };

// QuickJS's own memory limit misses most allocations in this build, so the cap is on the memory that it lives in.
const wasmMemory = new WebAssembly.Memory({
  initial: STARTING_MIB * PAGES_PER_MIB,
  maximum: memoryMiB * PAGES_PER_MIB,
});
const quickJs = await newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmMemory }));
const context = quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES }).newContext();

function evaluate(): string {
  try {
    const result = context.evalCode(script, "analysis.js", { type: "global" });
    if (!result.error) return context.getString(result.value);
    // The script catches the code's errors, unless no memory is left to do so.
    return JSON.stringify({ error: context.dump(result.error)?.message ?? "out of memory" });
  } catch (error) {
    return JSON.stringify({ error: String(error) });
  }
}

parentPort?.postMessage("ready");
// Nothing is disposed of: the thread ends, and its memory with it.
parentPort?.postMessage(evaluate());
