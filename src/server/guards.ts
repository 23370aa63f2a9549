import { createHash, timingSafeEqual } from "node:crypto";
import { BlockList, isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { refuse } from "./errors.js";

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

/** Takes a host's name or address, without a port. */
export function isLoopback(host: string): boolean {
  const bare = host.toLowerCase().replace(/^\[(.*)\]$/, "$1");
  const version = isIP(bare);
  return version === 0 ? bare === "localhost" : LOOPBACK.check(bare, version === 4 ? "ipv4" : "ipv6");
}

const parseUrl = (address: string): URL | undefined => (URL.canParse(address) ? new URL(address) : undefined);

/**
 * Keeps out other sites' pages, also one whose name has been pointed at this machine. A server that listens beyond
 * loopback cannot know its own names, and there the token does that job.
 */
export function ownSiteOnly({ anyHost }: { anyHost: boolean }): MiddlewareHandler {
  return async (c, next) => {
    const host = parseUrl(`http://${c.req.header("host") ?? ""}`);
    if (!host || !(anyHost || isLoopback(host.hostname))) {
      return refuse(c, 403, "This server answers only as localhost or 127.0.0.1. Use one of those in the address.");
    }
    const origin = c.req.header("origin");
    if (origin !== undefined && parseUrl(origin)?.host !== host.host) {
      return refuse(c, 403, "This server takes no requests from another site's pages. Open its own page.");
    }
    await next();
  };
}

// Hono's bearerAuth answers 400 to some wrong tokens, and takes only some characters.
export function tokenRequired(token: string): MiddlewareHandler {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return async (c, next) => {
    const given = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1] ?? "";
    if (timingSafeEqual(digest(given), digest(token))) return next();
    c.header("WWW-Authenticate", "Bearer");
    return refuse(c, 401, "The token is missing or wrong. Send DEEPCRITICAL_TOKEN as: Authorization: Bearer <token>");
  };
}

export function bodyUpTo(megabytes: number, advice: string): MiddlewareHandler {
  return bodyLimit({
    maxSize: megabytes * 2 ** 20,
    onError: (c) => refuse(c, 413, `The request is larger than ${megabytes} MB. ${advice}`),
  });
}
