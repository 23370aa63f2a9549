import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { onTestFinished } from "vitest";

/** When each request of this test is written to its socket. On a busy machine a stand-in notes arrivals late. */
export function watchDepartures() {
  const departures: { at: number }[] = [];
  const note = () => void departures.push({ at: performance.now() });
  subscribe("undici:client:sendHeaders", note);
  onTestFinished(() => void unsubscribe("undici:client:sendHeaders", note));
  return departures;
}
