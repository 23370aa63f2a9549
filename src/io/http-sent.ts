import { AsyncLocalStorage } from "node:async_hooks";
import { subscribe } from "node:diagnostics_channel";

// `fetch` does not say when a request leaves, but undici, which implements it, publishes that.
const caller = new AsyncLocalStorage<() => void>();
const listeners = new WeakMap<object, (() => void) | undefined>();
const requestIn = (message: unknown): object => (message as { request: object }).request;

subscribe("undici:request:create", (message) => listeners.set(requestIn(message), caller.getStore()));
subscribe("undici:client:sendHeaders", (message) => listeners.get(requestIn(message))?.());

/** Calls `onSent` when the request that `send` makes is written to an open connection. */
export function whenSent(onSent: () => void, send: () => Promise<Response>): Promise<Response> {
  return caller.run(onSent, send);
}
