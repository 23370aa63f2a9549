import { setTimeout as sleep } from "node:timers/promises";
import ky from "ky";
import { ConfigurationError, RateLimitError, SearchError } from "../domain/errors.js";
import { BodyTooLargeError, limitBody, MAX_REPLY_MEGABYTES } from "./body-limit.js";
import { notePause, pauseLeftMs } from "./http-retry-after.js";
import { whenSent } from "./http-sent.js";
import { type RateLimits, rateLimitOf, type Turn } from "./rate-limit.js";

const ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 500;
const DEFAULT_TIMEOUT_MS = 30_000;
const LONGEST_WAIT_MS = 30_000;
/** Servers and proxies refuse much longer addresses. */
const LONGEST_QUERY_STRING = 2000;

/** A metered service has used up its allowance, so asking again would not help. */
export class QuotaSpentError extends RateLimitError {}

export type ConnectionOptions = {
  baseUrl?: string;
  /** For each attempt, from sending it to the last byte of the reply. Default: 30 seconds. */
  timeoutMs?: number;
  fetch?: typeof fetch;
  /** @internal Default: the limits of this process alone. */
  rateLimits?: RateLimits;
};

export type Service = {
  /** Shown in messages. Clients with the same name share one rate limit. */
  name: string;
  baseUrl: string;
  requestsPerSecond: number;
  /** Whether long parameters may be posted as a form. */
  acceptsForms?: boolean;
  /** What to try when the service calls a request bad or unauthorised. */
  adviceWhenRefused?: string;
  /** Sent with every request. A request that has any is never redirected, since a key would travel with it. */
  headers?: Record<string, string>;
  /** For a metered service: whether a refusal means that its allowance is used up, and what to say then. */
  quota?: { isSpent(status: number, headers: Headers, body: string): boolean; message: string };
};

export type HttpRequest<Value> = {
  params?: Record<string, string | number | undefined>;
  /** Added to the service's own. */
  headers?: Record<string, string>;
  /** Turns the body into a value. If it throws, the reply counts as unusable and the request is tried again. */
  read: (body: string) => Value | Promise<Value>;
  /** Makes a 404 an answer, and no failure. */
  ifNotFound?: () => Value;
  signal?: AbortSignal;
  onRequest?: () => void;
  /** Turns that were taken beforehand, for the first attempts. */
  turns?: Turn[];
};

type Payload =
  { method: "post"; body: URLSearchParams } | { method?: "post"; searchParams: URLSearchParams; json?: unknown };

/** One attempt's failure, worded by us: libraries' and servers' own messages can hold the address and its key. */
class Failure extends Error {
  constructor(
    message: string,
    readonly kind: "passing" | "lasting",
    readonly reportAs = SearchError,
    readonly status?: number,
  ) {
    super(message);
  }
}

export class HttpClient {
  readonly #service: Service;
  readonly #baseUrl: URL;
  readonly #timeoutMs: number;
  readonly #fetch: typeof fetch;
  readonly #rateLimitOf: RateLimits;

  constructor(service: Service, options: ConnectionOptions = {}) {
    this.#service = service;
    this.#baseUrl = parseBaseUrl(options.baseUrl ?? service.baseUrl, service);
    this.#timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    this.#fetch = options.fetch ?? fetch;
    this.#rateLimitOf = options.rateLimits ?? rateLimitOf;
  }

  /** Throws the signal's reason on abort, and otherwise a `SearchError` or `RateLimitError` that holds no key. */
  get<Value>(path: string, request: HttpRequest<Value>): Promise<Value> {
    const params = paramsOf(request);
    const asForm = this.#service.acceptsForms && params.toString().length > LONGEST_QUERY_STRING;
    return this.#send(path, asForm ? { method: "post", body: params } : { searchParams: params }, request);
  }

  /** As `get`, for a request that is made up only when the rate limit lets it go. */
  async getInTurn<Value>(path: string, makeRequest: () => HttpRequest<Value>, signal?: AbortSignal): Promise<Value> {
    // Whatever refuses a turn here refuses it again in `get`, which words the fault.
    const turn = await this.#waitForTurn(signal && AbortSignal.any([signal])).catch(() => undefined);
    return this.get(path, { ...makeRequest(), signal, turns: turn && [turn] }).finally(turn?.end);
  }

  /** Posts `json`. It is retried and fails as `get` does, so it suits queries, and not requests that change something. */
  post<Value>(path: string, request: HttpRequest<Value> & { json: unknown }): Promise<Value> {
    return this.#send(path, { method: "post", searchParams: paramsOf(request), json: request.json }, request);
  }

  async #send<Value>(path: string, payload: Payload, given: HttpRequest<Value>): Promise<Value> {
    // Node warns of a leak when over ten waiting requests listen to one signal, so each gets its own.
    const request = { ...given, signal: given.signal && AbortSignal.any([given.signal]) };
    const headers = { ...this.#service.headers, ...request.headers };
    let value: Value | undefined;
    try {
      await ky(path, {
        prefixUrl: this.#baseUrl,
        ...payload,
        headers: { "user-agent": "deepcritical", ...headers },
        redirect: Object.keys(headers).length > 0 ? "manual" : "follow",
        signal: request.signal,
        timeout: false,
        retry: {
          limit: ATTEMPTS - 1,
          methods: ["get", "post"],
          delay: (retry) => FIRST_BACKOFF_MS * 2 ** (retry - 1),
          shouldRetry: ({ error }) => error instanceof Failure && error.kind === "passing",
        },
        // ky's own attempt ends at the headers. Ours ends once the body is read, so a bad body is retried too.
        fetch: async (outgoing) => {
          value = await this.#attempt(outgoing, request);
          return new Response();
        },
      });
      return value as Value;
    } catch (error) {
      request.signal?.throwIfAborted();
      if (!(error instanceof Failure)) throw error;
      if (error.status === 404 && request.ifNotFound) return request.ifNotFound();
      const tries = error.kind === "passing" ? ` Tried ${ATTEMPTS} times; try again later.` : "";
      throw new error.reportAs(`${this.#service.name} ${error.message}${tries}`);
    }
  }

  async #attempt<Value>(outgoing: Parameters<typeof fetch>[0], request: HttpRequest<Value>): Promise<Value> {
    const turn = request.turns?.shift() ?? (await this.#waitForTurn(request.signal));
    request.onRequest?.();
    const body = await this.#download(outgoing, turn, request.signal).finally(turn.end);
    try {
      return await request.read(body);
    } catch {
      const isPage = /^\s*<(?:!doctype html|html)/i.test(body);
      throw new Failure(`sent ${isPage ? "a web page" : "an error or a damaged reply"} in place of data.`, "passing");
    }
  }

  async #waitForTurn(signal?: AbortSignal): Promise<Turn> {
    const { name, requestsPerSecond } = this.#service;
    while (true) {
      const pauseMs = await this.#bearablePauseMs();
      if (pauseMs > 0) await sleep(pauseMs, undefined, { signal });
      const turn = await this.#rateLimitOf(name).takeTurn(requestsPerSecond, signal);
      // Another request may have been told to wait while this one stood in the queue.
      if ((await pauseLeftMs(this.#baseUrl.href)) === 0) return turn;
      turn.end();
    }
  }

  async #bearablePauseMs(): Promise<number> {
    const pauseMs = await pauseLeftMs(this.#baseUrl.href);
    if (pauseMs <= LONGEST_WAIT_MS) return pauseMs;
    const message = `asked for a pause of at least ${Math.round(pauseMs / 1000)} seconds. Try again later.`;
    throw new Failure(message, "lasting", RateLimitError);
  }

  async #download(outgoing: Parameters<typeof fetch>[0], turn: Turn, cancel?: AbortSignal): Promise<string> {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), this.#timeoutMs);
    const signal = cancel ? AbortSignal.any([cancel, deadline.signal]) : deadline.signal;
    const send = this.#fetch;
    let response: Response | undefined;
    try {
      response = await whenSent(turn.markSent, () => send(outgoing, { signal }));
      if (response.ok) return await readBody(response, signal);
      const { quota } = this.#service;
      if (quota?.isSpent(response.status, response.headers, await readBody(response, signal))) {
        throw new Failure(quota.message, "lasting", QuotaSpentError);
      }
      await notePause(this.#baseUrl.href, response.headers.get("retry-after"));
      await this.#bearablePauseMs();
      throw failureOf(response.status, this.#service);
    } catch (error) {
      if (error instanceof Failure) throw error;
      if (error instanceof BodyTooLargeError) throw new Failure(`${error.message}. Ask for fewer results.`, "lasting");
      if (deadline.signal.aborted) throw new Failure(`timed out after ${this.#timeoutMs / 1000} s.`, "passing");
      throw new Failure(response ? "cut its reply short." : `could not be reached${codeOf(error)}.`, "passing");
    } finally {
      clearTimeout(timer);
      // Lets go of a body that was not read.
      deadline.abort();
    }
  }
}

function paramsOf({ params = {} }: HttpRequest<unknown>): URLSearchParams {
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]): [string, string] => [name, `${value}`]));
}

function parseBaseUrl(address: string, service: Service): URL {
  const url = /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  if (url && !url.username && !url.password && !url.search && !url.hash) return url;
  throw new ConfigurationError(
    `The base URL for ${service.name} must be an http(s) address with no password or query, such as ${service.baseUrl}.`,
  );
}

function failureOf(status: number, { adviceWhenRefused = "Check the query." }: Service): Failure {
  if (status === 429) return new Failure("refused: too many requests (HTTP 429).", "passing", RateLimitError);
  if (status === 408 || status >= 500) return new Failure(`is unavailable (HTTP ${status}).`, "passing");
  const advice = status === 404 || status < 400 ? "Check its base URL." : adviceWhenRefused;
  return new Failure(`refused the request (HTTP ${status}). ${advice}`, "lasting", SearchError, status);
}

function codeOf(error: unknown): string {
  const code = (error as { cause?: { code?: unknown } } | undefined)?.cause?.code;
  return typeof code === "string" ? ` (${code})` : "";
}

function readBody(response: Response, signal: AbortSignal): Promise<string> {
  return limitBody(response, MAX_REPLY_MEGABYTES, signal).text();
}
