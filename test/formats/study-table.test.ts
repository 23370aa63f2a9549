import { expect, test } from "vitest";
import { metaAnalyseCsv } from "../../src/index.js";

const HEADER = "study,events_t,n_t,events_c,n_c";
const inputs = async (csv, options?) => (await metaAnalyseCsv(csv, options)).studies.map(({ input }) => input);

test.each([
  `\ufeff${HEADER}\r\nAlder,12,1500,20,1480\r\n`,
  "Deaths by day 28;;;;\n;;;;\nStudy;Events T;N T;Events C;N C\n\nAlder;12;1.500;20,0;1 480\n;;;;\n",
  'Trial,Control events,Control total,Treatment events,Treatment total,Notes\nAlder,20,"1,480",12,"1,500",x',
  "studlab\tevent.e\tn.e\tevent.c\tn.c\nAlder\t12\t1500\t20\t1480",
  "author,ai,n1i,ci,n2i\nAlder,12,1500,20,1480",
  "label,eventsT,nT,eventsC,nC\nAlder,12.000,1500.000,20.000,1480.000",
  "Study,Events 1,Total 1,Events 2,Total 2\nAlder,12,1500,20,1480",
  "Study,Aspirin deaths,Aspirin deaths (%),Aspirin N,Placebo deaths,Placebo N\nAlder,12,0.8,1500,20,1480",
  `${HEADER}\nAlder,12,1500,20,1480\nTotal,12,1500,20,1480`,
  `${HEADER}\nAlder,12,1500,20,1480\nTOTAL,12,1500,20,1480`,
])("reads counts from %j", async (csv) => {
  expect(await inputs(csv)).toEqual([{ label: "Alder", eventsT: 12, nT: 1500, eventsC: 20, nC: 1480 }]);
});

test("reads decimal commas and typeset minus signs", async () => {
  expect(await inputs("study;mean_t;sd_t;n_t;mean_c;sd_c;n_c\nA;−1,5;2,125;30;0,25;2;31")).toEqual([
    { label: "A", meanT: -1.5, sdT: 2.125, nT: 30, meanC: 0.25, sdC: 2, nC: 31 },
  ]);
});

test("takes the measure from the estimates' heading, and says when it had to assume one", async () => {
  const named = "Study,Odds ratio,Lower 95% CI,Upper 95% CI\nA,0.5,0.25,1";
  expect(await metaAnalyseCsv(named)).toMatchObject({ measure: "OR", notes: [] });
  await expect(metaAnalyseCsv(named, { measure: "RR" })).rejects.toThrow("headed OR");
  expect((await metaAnalyseCsv("study,estimate,ci_low,ci_high\nA,0.5,0.25,1")).notes[0]).toContain(
    "taken for hazard ratios",
  );
});

test("groups by any column, whatever the case", async () => {
  const read = await inputs(`${HEADER},Age group\nA,1,9,2,9,Adults\nTOTAL,1,8,2,9,adults`, { by: "age_group" });
  expect(read.map(({ group }) => group)).toEqual(["Adults", "Adults"]);
});

test.each([
  [`Title\n${HEADER}\nA,1,9,2,9\n\nB,10,9,2,9`, 'Row 5 ("B"): events_t ("10") is more than the patients'],
  [`${HEADER}\nA,1,9,,9`, 'Row 2 ("A"): events_c is empty'],
  [`${HEADER}\nA,1.5,9,2,9`, "must be a whole number"],
  [`${HEADER}\nA,12%,90,2,9`, 'events_t ("12%") is not a number'],
  [`${HEADER}\nA,12²,900,2,9`, "is not a number"],
  [`${HEADER}\nSmith, 2020,1,9,2,9`, "Row 2: the row has 6 cells"],
  ["study,mean_t,sd_t,n_t,mean_c,sd_c,n_c\nA,1,2,9,1,-2,9", 'Row 2 ("A"): sd_c ("-2") cannot be negative'],
  ["study;mean_t;sd_t;n_t;mean_c;sd_c;n_c\nA;1,250;2;9;1;2;9", "could mean 1250 or 1.25"],
  ["study,mean_t,se_t,n_t,mean_c,se_c,n_c\nA,1,2,9,1,2,9", "No column was found for sd_t, sd_c"],
  ["study,estimate,ci_low,ci_high\nA,2,0.5,1.5", "outside its own interval"],
  ["study,deaths_t,cases_t,n_t,deaths_c,n_c\nA,1,2,9,1,9", "could each be events_t"],
  ["study,aspirin_events,aspirin_n,heparin_events,heparin_n,n_c\nA,1,9,1,9,9", "No column was found for events_c"],
  [HEADER, "no studies below the header"],
  ["", "No header row"],
  [`${HEADER}\n${"A,1,9,2,9\n".repeat(5001)}`, "more than 5,000 studies"],
])("names the fault (%#)", async (csv, message) => {
  await expect(metaAnalyseCsv(csv)).rejects.toThrow(message);
});
