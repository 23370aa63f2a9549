import { redact } from "../io/secrets.js";
import { mapStrings } from "../report/export/safe-text.js";

export type Private = { secrets: readonly string[]; folders: readonly string[] };

const HIDDEN_PATH = "[local path]";
/** A shorter "key" is a placeholder such as "none", and may be a word of an abstract. Messages never hold even those. */
const SHORTEST_SECRET = 8;

/** Where words of this machine get in: messages, and what a reference manager says of attached files. */
const LOCAL_FIELDS = new Set(["message", "error", "warning", "warnings", "fallbacks", "otherFields", "origins", "url"]);
const START = String.raw`(?:file:\/\/|internal-pdf:\/\/|[A-Z]\\?:[\\/](?!\/)|\\\\(?=\w)|~\/|\/(?=[\w.][^\s/]*\/))`;
const PATHS = new RegExp(
  [
    `(?<=')${START}[^'\\n]+(?=')`,
    `(?<=")${START}[^"\\n]+(?=")`,
    // A space is part of a path if more of the path follows it.
    String.raw`(?<=^|[\s(=:;])(?<!https?:\S{0,200})${START}(?:[^\s'"();,]| (?=[^\s'"();,:/\\]+[\\/]))*[^\s'"();,.:]`,
  ].join("|"),
  "g",
);

function pathsIn(value: unknown, isLocal = false): string[] {
  if (typeof value === "string") return isLocal ? (value.match(PATHS) ?? []) : [];
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, item]) => pathsIn(item, isLocal || LOCAL_FIELDS.has(key)));
}

/**
 * A copy with no key and no path of this machine. Each is replaced wherever it stands, in the responses and in the run
 * alike, so that the one still gives the other.
 */
export function withoutPrivate<Content>(content: Content, { secrets, folders }: Private): Content {
  const keys = secrets.filter(({ length }) => length >= SHORTEST_SECRET);
  // A folder at the root, such as /data, could be a part of any address.
  const known = folders.filter((folder) => /[\\/].+[\\/]./.test(folder));
  const paths = [...new Set([...pathsIn(content), ...known])].sort((a, b) => b.length - a.length);
  return mapStrings(content, (text) => {
    const hasKey = keys.some((key) => text.includes(key) || text.includes(encodeURIComponent(key)));
    return paths.reduce((clean, path) => clean.replaceAll(path, HIDDEN_PATH), hasKey ? redact(text, keys) : text);
  });
}
