import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { escapeUTF8 } from "entities";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/domain/errors.js";
import { readDate } from "../../src/formats/dates.js";
import { readDoi, readNctId, readPmcid, readPmid } from "../../src/formats/identifiers.js";
import { latexToMarkup, textToLatex } from "../../src/formats/latex.js";
import { markupToText } from "../../src/formats/markup.js";
import { readQuestionList } from "../../src/formats/question-list.js";
import { readStudyTable } from "../../src/formats/study-table.js";
import { readBundle } from "../../src/runs/bundle.js";
import { jumbleOf, mangled, SEEDED } from "../support/arbitraries.js";
import { temporaryFolder } from "../support/cli.js";

const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), SEEDED);
const latexToText = (latex) => markupToText(latexToMarkup(latex));
const refusal = (error) => void expect(error).toBeInstanceOf(InputError);

test("a day is read back from each way of writing it, and an ambiguous one is never guessed", () =>
  holds(fc.date({ min: new Date("1800"), max: new Date("2100"), noInvalidDate: true }), async (date) => {
    const iso = date.toISOString().slice(0, 10);
    const [year, month, day] = iso.split("-");
    const name = date.toLocaleString("en-US", { month: "long", timeZone: "UTC" });
    const forms = [iso, `${year}/${+month}/${+day}`, year + month + day, `${year} ${name.slice(0, 3)} ${+day}`];
    for (const form of [...forms, `${+day} ${name} ${year}`, `${name} ${+day}, ${year}`, date.toISOString()]) {
      expect(readDate(form), form).toBe(iso);
    }
    const isAmbiguous = +day <= 12 && day !== month;
    for (const form of [`${day}/${month}/${year}`, `${+month}/${+day}/${year}`]) {
      expect(readDate(form), form).toBe(isAmbiguous ? year : iso);
    }
  }));

test("any text gives no date, or a real one that reads as itself", () =>
  holds(jumbleOf("2020 1999 02 13 31 29 0 Feb dec - / . th".split(" ").concat(" ")), async (text) => {
    const date = readDate(text);
    if (date) expect([new Date(date).toISOString().slice(0, date.length), readDate(date)]).toEqual([date, date]);
  }));

test("an identifier that is read out of any text reads as itself", () =>
  holds(
    jumbleOf("10.1000/ doi: https://doi.org/ PMID PMC NCT 0 12 04280705 %2F %25 ( ) . , a".split(" ")),
    async (text) => {
      for (const read of [readDoi, readPmid, readPmcid, readNctId]) {
        const id = read(text);
        if (id) expect(read(id)).toBe(id);
      }
    },
  ));

const prose = fc
  .array(fc.constantFrom(..."not p<0.05 >5 < > & R&D 5% $2 naïve β ~3 {x} a_b #1 \\ 10^6".split(" "), "a<b and c>d"), {
    minLength: 1,
  })
  .map((words) => words.join(" "));

test("markup loses no word or sign of the text that it wraps, escaped or not", () =>
  holds(fc.array(fc.tuple(prose, fc.constantFrom("b", "i", "span", "jats:italic"), fc.boolean())), async (parts) => {
    const markup = parts.map(([text, tag, isEscaped]) => `<${tag}>${isEscaped ? escapeUTF8(text) : text}</${tag}>`);
    expect(markupToText(markup.join(" "))).toBe(parts.map(([text]) => text).join(" "));
  }));

test("broken markup and LaTeX never throw, and never lose a number", () => {
  const tags = "<sup> </sup> <h4> </h4> <mfrac> </mfrac> <msub> </msub> <p> <b < > & &lt; { } $ \\ \\' \\textit".split(
    " ",
  );
  return holds(jumbleOf([...tags, " 47 "]), async (text) => {
    for (const read of [markupToText, latexToText]) {
      expect(read(text).normalize("NFKC").match(/47/g)?.length ?? 0).toBeGreaterThanOrEqual(
        text.split(" 47 ").length - 1,
      );
    }
  });
});

test("text survives LaTeX", () => holds(prose, async (text) => void expect(latexToText(textToLatex(text))).toBe(text)));

async function* inParts(text, place) {
  yield* [text.slice(0, place % (text.length + 1)), text.slice(place % (text.length + 1))];
}

test("a study table is read back under any delimiter, decimal mark, line end and order of columns", () => {
  const figure = fc.integer({ min: -99_999, max: 99_999 }).map((value) => value / 100);
  const study = fc.record(
    {
      label: fc.constantFrom("Lee 2020", 'The "BIG" trial', "Li, Wu; Ng", "Müller\n2019"),
      estimate: figure,
      ciLow: figure,
      ciHigh: figure,
    },
    { noNullPrototype: true },
  );
  const layout = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    record_delimiter: fc.constantFrom("\n", "\r\n", "\r"),
    columns: fc.shuffledSubarray(["label", "estimate", "ciLow", "ciHigh"], { minLength: 4 }),
    quoted_match: fc.constant(/\n/),
  });
  return holds(
    fc.array(study, { minLength: 1 }),
    layout,
    fc.constantFrom(".", ","),
    fc.nat(),
    async (studies, options, mark, place) => {
      const cast = { number: (value) => `${value}`.replace(".", mark) };
      const table = await readStudyTable(inParts(stringify(studies, { ...options, header: true, cast }), place));
      expect(table.studies).toEqual(studies);
    },
  );
});

test("a mangled study table is refused, or gives numbers for every row", () => {
  const text = "study,events_t,n_t,events_c,n_c\nA,1,10,2,20\nB,3,30,4,40\nC,5,50,6,60\n";
  return holds(mangled(text), fc.nat(), (csv, place) =>
    readStudyTable(inParts(csv, place)).then(({ studies }) => {
      for (const { label: _, ...figures } of studies)
        expect(Object.values(figures).map(Number.isFinite)).toEqual([true, true, true, true]);
      expect(studies.length).toBeGreaterThanOrEqual(csv.match(/^[ABC],\d,\d0,\d,\d0$/gm)?.length ?? 0);
    }, refusal),
  );
});

test("a list gives its questions, however they are padded, quoted, coloured and parted", () => {
  const path = join(temporaryFolder(), "questions.txt");
  const dress = fc.constantFrom(
    (question) => question,
    (question) => `\t ${question}\u200b `,
    (question) => `"${question}"`,
    (question) => `\u001b[1;32m${question}\u001b[0m`,
    (question) => `# a comment\n\n${question}`,
  );
  const lines = fc.array(
    fc.tuple(
      prose.map((text) => `Is ${text} safe?`),
      dress,
    ),
    { minLength: 1 },
  );
  return holds(
    lines,
    fc.constantFrom("\n", "\r\n", "\r"),
    fc.constantFrom("", "\uFEFF"),
    async (questions, lineEnd, start) => {
      writeFileSync(path, start + questions.map(([question, write]) => write(question)).join(lineEnd));
      expect(await readQuestionList(path)).toEqual(questions.map(([question]) => question));
    },
  );
});

test("a mangled bundle is refused, unless its content is the same", async () => {
  const text = readFileSync(new URL("../fixtures/released/0.1.0/run.bundle.json", import.meta.url), "utf8");
  const read = async (json) => readBundle(Buffer.from(json), "bundle");
  const original = await read(text);
  await holds(mangled(text), (json) => read(json).then((bundle) => void expect(bundle).toEqual(original), refusal));
});
