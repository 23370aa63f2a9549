import { existsSync, realpathSync } from "node:fs";
import { delimiter, join, relative } from "node:path";

/** What to type, from where the user stands, to start `script` again: from a global install, a project or a clone. */
export function ownCommand(script: string): string {
  // npm changes folder and lengthens PATH for a script, and neither lasts beyond it.
  const folder = process.env.npm_lifecycle_event === "demo" ? (process.env.INIT_CWD ?? ".") : ".";
  const path = (process.env.PATH ?? "").split(delimiter).filter((entry) => !entry.includes("node_modules"));
  const target = realpathSync(script);
  const linksHere = (bin: string) => {
    const link = join(bin, "deepcritical");
    return existsSync(link) && realpathSync(link) === target;
  };
  if (path.some(linksHere)) return "deepcritical";
  if (linksHere(join(folder, "node_modules", ".bin"))) return "npx deepcritical";
  const nearby = relative(realpathSync(folder), target);
  return `node ${quoted(nearby.startsWith("..") ? target : nearby)}`;
}

function quoted(path: string): string {
  if (/^[\w./@-]+$/.test(path)) return path;
  return process.platform === "win32" ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}
