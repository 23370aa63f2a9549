import { expect } from "vitest";
import { noise, onBothDatabases } from "./setup.js";

const COMMON = ["fever", "cough", "rash", "nausea", "fatigue", "headache"];

// Every record says "study", and each common word is in a quarter of them: too many to score all at first.
const crowd = Array.from({ length: 2400 }, (_, number) => ({
  id: `crowd-${number}`,
  title: `Study ${noise(12, String(number))}`,
  abstract: number % 4 === 3 ? "Nothing" : COMMON.slice(2 * (number % 4), 2 * (number % 4) + 2).join(" "),
  year: 2000,
}));
const padding = "other words ".repeat(4);
const few = [
  { id: "rare-alone", title: "Study one", abstract: `Zoonosis ${padding}`, year: 2000 },
  { id: "rare-and-common", title: "Study two", abstract: `Zoonosis fever ${padding}`, year: 2000 },
  { id: "all-common", title: COMMON.join(" "), abstract: COMMON.join(" "), year: 2020 },
];

onBothDatabases(({ test, libraryOf }) => {
  test("a large library ranks by all the words, though it looks among the rarer first", async () => {
    const { library } = await libraryOf([...crowd, ...few]);
    const search = async (text, options) =>
      (await library.search(text, options)).map(({ citation }) => citation.recordId);
    const sentence = `zoonosis ${COMMON.join(" ")} study`;

    expect(await search(sentence, { maxResults: 3 })).toEqual(["all-common", "rare-and-common", "rare-alone"]);
    expect(await search(sentence, { since: 2010 })).toEqual(["all-common"]);
    expect(await search("zoonosis study unheard", { maxResults: 5 })).toHaveLength(5);
    expect(await search("unheard unseen")).toEqual([]);

    // The last of the common words find no candidates at first, and a record may have only those.
    const everyMatch = await search(sentence, { maxResults: 3000 });
    expect(new Set(everyMatch).size).toBe(crowd.length + few.length);
    expect(await search(sentence, { maxResults: 700 })).toEqual(everyMatch.slice(0, 700));
  });

  test("the records can be read from any place on, across pages", async () => {
    const { library } = await libraryOf(crowd.slice(0, 300));
    const ids = [];
    for await (const { citation } of library.records({ offset: 30 })) ids.push(citation.recordId);

    expect(ids).toEqual(crowd.slice(30, 300).map(({ id }) => id));
    await expect(library.records({ offset: -1 }).next()).rejects.toThrow("offset");
  });
});
