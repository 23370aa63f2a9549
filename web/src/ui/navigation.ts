import { useSyncExternalStore } from "react";

function subscribe(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/** The address after `#/`, without a closing slash. */
export const usePath = (): string => useSyncExternalStore(subscribe, () => location.hash.replace(/^#\/?|\/$/g, ""));

export const linkToRun = (id: string): string => `#/runs/${id}`;

export function openRun({ id }: { id: string }): void {
  location.hash = linkToRun(id);
}
