import { expect } from "vitest";
import { onBothDatabases } from "./setup.js";

onBothDatabases(({ test, libraryOf }) => {
  test("in a file long enough for a second thread, each record is found by its own words", async () => {
    const rows = Array.from({ length: 2600 }, (_, n) => ({
      pmid: `${n + 1}`,
      title: `Cohort ${n}`,
      abstract: n % 520 === 519 ? "Haemorrhages followed IL6 blockade." : "Nothing followed.",
    }));
    const { library } = await libraryOf(rows);
    const pmidsFor = async (query) => (await library.search(query)).map(({ citation }) => citation.pmid);

    expect(await pmidsFor("hemorrhage IL-6")).toEqual(["520", "1040", "1560", "2080", "2600"]);
    expect((await pmidsFor("cohort 1750"))[0]).toBe("1751");
  });
});
