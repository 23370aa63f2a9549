/** For a source, a model and the embeddings API alike. */
export const MAX_REPLY_MEGABYTES = 50;

/** A reply that is past its limit. */
export class BodyTooLargeError extends Error {
  constructor(megabytes: number) {
    super(`sent more than ${megabytes} MB in one reply`);
  }
}

/** The response, with a body that fails as soon as it passes the limit, so that an endless one cannot fill memory. */
export function limitBody(response: Response, megabytes: number, signal?: AbortSignal): Response {
  if (!response.body) return response;
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes > megabytes * 1e6) throw new BodyTooLargeError(megabytes);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter, { signal }), response);
}
