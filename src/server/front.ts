import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { every, except } from "hono/combine";
import { secureHeaders } from "hono/secure-headers";
import { noSuchRoute, refuse } from "./errors.js";
import { bodyUpTo, ownSiteOnly, tokenRequired } from "./guards.js";
import { MAX_BODY_MB, MAX_UPLOAD_MB } from "./limits.js";

const PAGE = fileURLToPath(new URL("../../dist/web", import.meta.url));
const UPLOAD = "/api/library/import";

type FrontOptions = { token?: string; anyHost: boolean; api(request: Request): Promise<Response> };

/** What the listening thread does itself: the guards, the health check and the page's files. */
export function createFront({ token, anyHost, api }: FrontOptions): Hono {
  const front = new Hono();
  front.use(
    secureHeaders({
      strictTransportSecurity: false,
      xFrameOptions: "DENY",
      contentSecurityPolicy: {
        defaultSrc: ["'self'"],
        imgSrc: ["'self'", "data:"],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    }),
    ownSiteOnly({ anyHost }),
  );
  front.get("/healthz", (c) => c.json({ status: "ok" }));

  const admit = every(
    ...(token ? [tokenRequired(token)] : []),
    except(UPLOAD, bodyUpTo(MAX_BODY_MB, "Send less.")),
    bodyUpTo(MAX_UPLOAD_MB, "Send fewer files at a time, or use: deepcritical library import <file or folder>"),
  );
  for (const path of ["/api/*", "/mcp", "/openapi.json"]) front.all(path, admit, (c) => api(c.req.raw));

  front.get(
    "*",
    async (c, next) => {
      // After an upgrade, a kept page would name files that are gone.
      c.header("Cache-Control", "no-cache");
      await next();
    },
    serveStatic({ root: PAGE }),
  );
  front.get("/", (c) => refuse(c, 404, "The web app is not built. Run: npm run build"));
  front.notFound(noSuchRoute);
  front.onError((_error, c) => refuse(c, 500, "The request could not be answered. Send it again."));
  return front;
}
