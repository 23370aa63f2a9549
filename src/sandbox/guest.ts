// The script that both back ends run, so that code meets the same world in each.
import { z } from "zod";
import type { SandboxJob, SandboxLimits, SandboxResult } from "../domain/sandbox.js";
import { overLimit } from "./limits.js";

const MAX_ERROR_CHARACTERS = 500;

const GUEST = String.raw`(function (job, maxOutput) {
  "use strict";
  // With no clock and no chance, the output can only follow from the code and the table.
  delete globalThis.Date;
  delete globalThis.Intl;
  Math.random = () => { throw new Error("There are no random numbers here."); };

  const { code, table } = JSON.parse(job);
  const columns = new Set(table.flatMap(Object.keys));
  // Otherwise "row.dose ?? 10" would make up a column.
  const onlyRealColumns = {
    get(row, name) {
      if (name in row || typeof name === "symbol" || name === "toJSON") return row[name];
      if (columns.has(name)) return null;
      throw new Error('The table has no column "' + name + '".');
    },
  };
  // JSON would pass NaN off as null.
  const keepNaN = (_, value) => (typeof value === "number" && !isFinite(value) ? String(value) : value);
  const show = (value) => (typeof value === "object" ? JSON.stringify(value, keepNaN) : String(value));
  let output = "";
  const print = (...values) => {
    output = (output + values.map(show).join(" ") + "\n").slice(0, maxOutput + 1);
    if (output.length > maxOutput) throw new Error("Too much output.");
  };
  globalThis.table = table.map((row) => new Proxy(row, onlyRealColumns));
  globalThis.print = print;
  globalThis.console = { log: print, info: print, warn: print, error: print };

  let error;
  try {
    new Function('"use strict";' + code)();
  } catch (thrown) {
    // QuickJS throws null when it has no room left to build an error.
    error = thrown === null ? "out of memory" : String(thrown).slice(0, ${MAX_ERROR_CHARACTERS});
  }
  return JSON.stringify({ output, error });
})`;

const ReplySchema = z.object({ output: z.string().default(""), error: z.string().optional() });

/** A script whose value is the JSON text that `readReply` takes. */
export function guestScript({ code, table }: SandboxJob, limits: SandboxLimits): string {
  return `${GUEST}(${JSON.stringify(JSON.stringify({ code, table }))}, ${limits.outputCharacters})`;
}

/** The code shares a world with the script above and can spoil its reply, so the limits are applied here. */
export function readReply(reply: string, limits: SandboxLimits): SandboxResult {
  let parsed: z.infer<typeof ReplySchema>;
  try {
    parsed = ReplySchema.parse(JSON.parse(reply));
  } catch {
    return { status: "error", error: "The code gave no readable result." };
  }
  const { output, error } = parsed;
  if (output.length > limits.outputCharacters) return overLimit("output", limits);
  if (error === undefined) return { status: "ok", output: output.trimEnd() };
  if (/out of memory/i.test(error)) return overLimit("memory", limits);
  return { status: "error", error: error.slice(0, MAX_ERROR_CHARACTERS) };
}
