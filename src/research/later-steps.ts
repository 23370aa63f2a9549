// What a run needs only once its searches are answered, for loading in one go. The layout is for whoever shows the run.
import "../report/layout/lay-out.js";
import "../report/markdown.js";

export { completeFindings } from "./complete-findings.js";
export { readAhead } from "./read-ahead.js";
export { writeReport } from "./write-report.js";
