import { currentToken, refuseToken } from "./token.js";

export class ApiError extends Error {
  constructor(
    message: string,
    /** Absent if the server gave no answer. */
    readonly status?: number,
  ) {
    super(message);
  }
}

const UNREACHABLE = "The server cannot be reached. Check that “deepcritical serve” is still running, then try again.";

/** Resolves only with a successful response. */
export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const token = currentToken();
  const headers = new Headers(init.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(`api/${path}`, { ...init, headers }).catch(() => {
    throw new ApiError(UNREACHABLE);
  });
  if (response.ok) return response;
  if (response.status === 401) refuseToken(token);
  const body = await response.json().catch(() => undefined);
  throw new ApiError(body?.error?.message ?? `The server answered with status ${response.status}.`, response.status);
}

export async function requestJson<T>(path: string, init?: RequestInit): Promise<T> {
  return (await request(path, init)).json();
}
