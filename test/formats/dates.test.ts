import { expect, test } from "vitest";
import { readDate } from "../../src/formats/dates.js";

test.each([
  ["1998 Dec-1999 Jan", "1998-12"],
  ["2018 May - Jun", "2018-05"],
  ["1947-1948", "1947"],
  ["1990 Spring", "1990"],
  ["2012 Feb 25", "2012-02-25"],
  ["2015 09 01", "2015-09-01"],
  ["2020-05-22T10:00:00Z", "2020-05-22"],
  ["2020/5//", "2020-05"],
  ["22 May 2020", "2020-05-22"],
  ["September 3, 2020", "2020-09-03"],
  ["May 2020", "2020-05"],
  ["05/06/2020", "2020"],
  ["2021-02-30", "2021-02"],
  ["SEP 22", undefined],
  [undefined, undefined],
])("%s is read as %s", (text, date) => {
  expect(readDate(text)).toBe(date);
});
