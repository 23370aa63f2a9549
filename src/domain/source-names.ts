const NAMES = new Map([
  ["pubmed", "PubMed"],
  ["europepmc", "Europe PMC"],
  ["clinicaltrials", "ClinicalTrials.gov"],
  ["openalex", "OpenAlex"],
  ["opentargets", "Open Targets"],
  ["web", "Web"],
  ["library", "Library"],
]);

/** A source's name as a label. A user's own tool keeps the name that it was given. */
export const sourceName = (id: string): string => NAMES.get(id) ?? id;

/** The same, inside a sentence: "the library". */
export const sourceInProse = (id: string): string => (id === "web" || id === "library" ? `the ${id}` : sourceName(id));
