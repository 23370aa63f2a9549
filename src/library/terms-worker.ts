// A thread that turns texts into index terms. See terms-thread.ts for the other end.
import { type MessagePort, parentPort } from "node:worker_threads";
import { createTermWriter } from "./terms.js";

const termsOf = createTermWriter();

parentPort?.on("message", ({ rows, reply }: { rows: string[][]; reply: MessagePort }) => {
  reply.postMessage(rows.map((texts) => texts.map(termsOf)));
});
