import type { Reply } from "./stand-in.js";

const PAGE = "<!DOCTYPE html><html><body><p>Sign in to go on. SECRET</p></body></html>";

/** Every way in which a service that would have sent `body` can fail with status 200. */
export function badReplies(body: string): Record<string, Reply> {
  return {
    "a dropped connection": { body, fault: "cut-off" },
    "half a reply": { body: body.slice(0, body.length / 2) },
    "a stalled reply": { body, fault: "stalled" },
    silence: { fault: "silent" },
    "an endless reply": { body, fault: "endless" },
    "a web page": { body: PAGE, headers: { "content-type": "text/html" } },
    "a web page that is labelled as data": { body: PAGE },
    "bytes that are no text": { body: "\0\u0001\uFFFD".repeat(20) },
    "an empty body": { body: "" },
    "no content": { status: 204 },
    "an empty object": { json: {} },
    "an empty list": { json: [] },
    null: { body: "null" },
    "an error in JSON": { json: { error: { message: "Try later" } } },
    "an error in XML": { body: "<errorBean><errMsg>Service not available</errMsg></errorBean>" },
  };
}
