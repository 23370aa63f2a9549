import type { Run } from "../domain/run.js";
import { forestSvg } from "../plots/forest-svg.js";
import type { Block } from "./document.js";
import { layOutCiting } from "./layout/lay-out.js";
import { References } from "./layout/references.js";
import { type FlowStep, traceFlow } from "./page/flow.js";
import { type Source, toSource } from "./page/sources.js";
import { listStudies, type PageStudy } from "./page/studies.js";
import { type TimelineTrial, toTimeline } from "./page/timeline.js";

type Plot = Extract<Block, { type: "plot" }>;
export type PageBlock = Exclude<Block, Plot> | (Omit<Plot, "result"> & { svg: string });

/** All that the web page shows of a run, as JSON. */
export type Page = {
  blocks: PageBlock[];
  /** Citation 1 points to the first. Studies that are not cited follow those that are. */
  sources: Source[];
  citedCount: number;
  studies: PageStudy[];
  timeline: TimelineTrial[];
  flow: FlowStep[];
};

function drawPlot(block: Block): PageBlock {
  if (block.type !== "plot") return block;
  return { type: "plot", title: block.title, svg: forestSvg(block.result, { colours: "inherit" }) };
}

export function toPage(run: Run): Page {
  const { report, evidence } = run;
  const references = new References(evidence);
  const blocks = layOutCiting(run, references)
    .filter(({ role }) => role !== "terminal")
    .map(drawPlot);
  const cited = [...references.cited.keys()];
  const studies = report ? listStudies(report, references) : [];
  const studied = studies.flatMap(({ evidenceIds }) => evidenceIds.map((id) => references.find(id)));
  return {
    blocks,
    sources: [...new Set([...cited, ...studied])].map((record) =>
      toSource(record, references.cited.get(record) ?? [], run),
    ),
    citedCount: cited.length,
    studies,
    timeline: toTimeline(report?.trials ?? [], evidence),
    flow: report ? traceFlow(report, evidence, cited) : [],
  };
}
