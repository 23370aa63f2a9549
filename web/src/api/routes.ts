import type { Evidence } from "../../../src/domain/evidence.js";
import type { Run, RunSummary } from "../../../src/domain/run.js";
import type { ImportedFile } from "../../../src/library/import-files.js";
import type { Page } from "../../../src/report/page.js";
import { request, requestJson } from "./request.js";

export type Info = {
  judge: string;
  modes: string[];
  sources: { name: string; default: boolean }[];
  libraryCount: number;
};
export type NewRun = Pick<Run["request"], "question" | "mode" | "sources"> & Partial<Run["request"]>;

export const runPath = (id: string): string => `runs/${encodeURIComponent(id)}`;

export const getInfo = (): Promise<Info> => requestJson("info");
export const listRuns = (): Promise<RunSummary[]> => requestJson("runs");
export const getRun = (id: string): Promise<Run> => requestJson(runPath(id));
export const getPage = (id: string): Promise<Page> => requestJson(`${runPath(id)}/page`);
export const cancelRun = (id: string): Promise<unknown> => request(`${runPath(id)}/cancel`, { method: "POST" });
export const updateRun = (id: string): Promise<Run> => requestJson(`${runPath(id)}/update`, { method: "POST" });
export const resumeRun = (id: string): Promise<Run> => requestJson(`${runPath(id)}/resume`, { method: "POST" });
export const deleteRun = (id: string): Promise<unknown> => request(runPath(id), { method: "DELETE" });

export const startRun = (body: NewRun): Promise<Run> =>
  requestJson("runs", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const startDemo = (exclude: string[] = []): Promise<Run> =>
  requestJson(`demo?${new URLSearchParams(exclude.map((id) => ["exclude", id]))}`, { method: "POST" });

/** The same request, less the records in `dropped`. */
export function startAgain({ request: asked, demo, evidence }: Run, dropped: string[]): Promise<Run> {
  const exclude = [...new Set([...asked.exclude, ...dropped])];
  if (demo) return startDemo(exclude);
  const pmids = evidence.filter(({ id }) => dropped.includes(id)).map(({ citation }) => citation.pmid);
  return startRun({ ...asked, exclude, include: asked.include.filter((pmid) => !pmids.includes(pmid)) });
}

export const searchLibrary = (q: string, max: number): Promise<Evidence[]> =>
  requestJson(`library/search?${new URLSearchParams({ q, max: String(max) })}`);

export async function importFile(file: File, encoding: string): Promise<ImportedFile[]> {
  const body = new FormData();
  body.append("files", file);
  if (encoding) body.append("encoding", encoding);
  return (await requestJson<{ files: ImportedFile[] }>("library/import", { method: "POST", body })).files;
}

/** A plain link could not carry the token. */
export async function downloadRun(id: string, format: string): Promise<void> {
  const response = await request(`${runPath(id)}/export?format=${format}`);
  const link = document.createElement("a");
  link.download = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
