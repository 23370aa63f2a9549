import type { WrittenAnalysis } from "../../domain/written-analysis.js";
import { type Block, paragraph, section } from "../document.js";

const verbatim = (text: string): Block[] => [{ type: "code", text }];

export function layOutWrittenAnalysis(analysis: WrittenAnalysis | undefined): Block[] {
  if (!analysis) return [];
  const { task, model, sandbox, code, output } = analysis;
  return section("Model-written analysis", [
    paragraph(
      { strong: "Model-written and unchecked." },
      ` ${model} wrote this code, which ran on the table of studies in the ${sandbox} sandbox.`,
      " Its method has not been checked: read the code before you use a figure.",
    ),
    paragraph({ strong: "Task:" }, ` ${task}`),
    ...section("Code", verbatim(code), 3),
    ...section("Output", verbatim(output), 3),
  ]);
}
