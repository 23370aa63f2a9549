import { limitBody, MAX_REPLY_MEGABYTES } from "../io/body-limit.js";

/** A `fetch` for the AI SDK, which would follow a redirect and read a reply of any size. */
export function guardedFetch(send: typeof fetch, onResponse?: (response: Response) => void): typeof fetch {
  return async (input, init) => {
    // Following a redirect would hand the user's text, and Anthropic's key header, to a host that nobody chose.
    const response = await send(input, { ...init, redirect: "manual" });
    onResponse?.(response);
    return limitBody(response, MAX_REPLY_MEGABYTES);
  };
}
