import { busiestSecond } from "../test/support/stand-in.js";

export const LATENCY_MS = 300;
/** Requests a second, as the clients keep them with no key. */
export const PER_SECOND = { pubmed: 3, europepmc: 5, clinicaltrials: 1, crossref: 1 };

type Sent = { service: string; at: number };

/** What the busiest service's limit needs: its last request can leave no sooner, and then takes its time. */
export function rateFloorMs(requests: Sent[]): number {
  return Math.max(
    ...Object.entries(PER_SECOND).map(([name, limit]) => {
      const sent = requests.filter(({ service }) => service === name);
      return (Math.ceil(sent.length / limit) - 1) * 1000 + LATENCY_MS;
    }),
  );
}

export const keepsRateLimits = (requests: Sent[]): boolean =>
  Object.entries(PER_SECOND).every(
    ([name, limit]) => busiestSecond(requests.filter(({ service }) => service === name)) <= limit,
  );
