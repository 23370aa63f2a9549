import { InputError } from "../domain/errors.js";
import type { SearchTool } from "../domain/search.js";
import type { Library } from "../library/library.js";
import type { Settings } from "./settings.js";

const LIVE_TOOLS = {
  pubmed: "PubMedTool",
  europepmc: "EuropePmcTool",
  clinicaltrials: "ClinicalTrialsTool",
  openalex: "OpenAlexTool",
  web: "WebSearchTool",
} as const;
export type LiveSource = keyof typeof LIVE_TOOLS;
export const DEFAULT_SOURCES = ["pubmed", "europepmc", "clinicaltrials"] as const;

export const EMPTY_LIBRARY = "The library is empty. Add papers with: deepcritical library import <file or folder>";

type Wanted = { sources?: readonly string[]; offline?: boolean; mode?: string };
type Available = { settings: Settings; ownTools?: readonly SearchTool[]; library: () => Promise<Library> };

/** Throws an `InputError` for an unknown source, or if there would be nothing to search. */
export async function selectSources(
  { sources, offline, mode = "simple" }: Wanted,
  { settings, ownTools, library }: Available,
): Promise<{ tools: SearchTool[]; warnings: string[] }> {
  const own = new Map(ownTools?.map((tool) => [tool.name, tool]));
  const known = [...new Set([...own.keys(), ...Object.keys(LIVE_TOOLS), "library"])];
  const named = sources && knownNames(sources, known);
  if (offline && named?.some((name) => name !== "library")) {
    throw new InputError("--offline uses the library alone. Use it with --sources library, or leave one of them out.");
  }

  const builtinTool = async (name: string): Promise<SearchTool | undefined> => {
    if (name !== "library") return liveTool(name as LiveSource, settings);
    const opened = await library();
    if ((await opened.count()) === 0) return undefined;
    return new (await import("../library/library-tool.js")).LibraryTool(opened, offline);
  };
  const web = mode !== "simple" && settings.WEB_SEARCH_PROVIDER ? ["web"] : [];
  const usual = own.size > 0 ? [...own.keys()] : [...DEFAULT_SOURCES, ...web, "library"];
  const names = offline ? ["library"] : (named ?? usual);
  const candidates = await Promise.all(names.map((name) => (!offline && own.get(name)) || builtinTool(name)));
  const tools = candidates.filter((tool) => tool !== undefined);
  if (tools.length === 0) throw new InputError(EMPTY_LIBRARY);
  return { tools, warnings: named && tools.length < named.length ? [EMPTY_LIBRARY] : [] };
}

export async function liveTool(name: LiveSource, settings: Settings): Promise<SearchTool> {
  const Tool = (await import("./live-tools.js"))[LIVE_TOOLS[name]];
  return new Tool({}, settings);
}

function knownNames(given: readonly string[], known: readonly string[]): string[] {
  const choices = `The sources are ${known.join(", ")}.`;
  if (!Array.isArray(given) || given.length === 0) throw new InputError(`List at least one source. ${choices}`);
  const names = given.map((name) => {
    const match = known.includes(name) ? name : known.find((it) => it.toLowerCase() === String(name).toLowerCase());
    if (match === undefined) throw new InputError(`Unknown source "${name}". ${choices}`);
    return match;
  });
  return [...new Set(names)];
}

/** Throws an `InputError` unless each tool can be called and told from the others. */
export function checkOwnTools(tools: readonly SearchTool[]): void {
  if (!Array.isArray(tools) || tools.length === 0 || !tools.every((tool) => tool?.name && tool.search)) {
    throw new InputError("`tools` must list at least one tool, each with a name and a search method.");
  }
  const twice = tools.find(({ name }, index) => tools.findIndex((other) => other.name === name) < index);
  if (twice) throw new InputError(`Two tools are named "${twice.name}". Give each its own name.`);
}
