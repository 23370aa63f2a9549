import { useSyncExternalStore } from "react";

// Kept for this tab alone, so that a reload does not ask again and closing the tab forgets it.
const KEY = "deepcritical-token";

export type Access = "open" | "token-needed" | "token-refused";

let access: Access = "open";
const listeners = new Set<() => void>();

function setAccess(next: Access): void {
  access = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useAccess = (): Access => useSyncExternalStore(subscribe, () => access);

export const currentToken = (): string | null => sessionStorage.getItem(KEY);

export function offerToken(token: string): void {
  sessionStorage.setItem(KEY, token);
  setAccess("open");
}

/** The server answered 401 to a request that carried `sent`. */
export function refuseToken(sent: string | null): void {
  if (sent !== currentToken() || access !== "open") return;
  sessionStorage.removeItem(KEY);
  setAccess(sent ? "token-refused" : "token-needed");
}
