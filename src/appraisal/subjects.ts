import { anyOf, countMatches, phrases } from "./patterns.js";
import { indexedAs, type Reading, reading, type StudyRecord } from "./record.js";

export type Subjects = "people" | "animals" | "cells";

const SPECIES = `mouse murine rat rodent rabbit canine feline porcine ovine bovine equine primate monkey pig hamster animal`;
const ANIMALS =
  phrases(`mice rats rodents rabbits dogs cats (?:mini)?pigs piglets swine sheep lambs ewes goats cows calves
  cattle horses monkeys macaques? baboons? marmosets? primates hamsters gerbils ferrets chickens chicks broilers
  zebrafish drosophila flies elegans animals littermates pups xenografts? wistar sprague c57bl balb
  (?:${SPECIES.replaceAll(" ", "|")})_models?`);
// "Rat" alone may be where a cell or a protein came from.
const OF_ANIMALS = phrases(`${SPECIES} transgenic`);
const CELLS =
  phrases(`in_vitro(?!_fertili) cell_(?:lines?|cultures?|viability|free) cultured cultures transfect\\w+ incubat\\w+ slices?
  organoids? i?PSCs? pluripotent HEK_?293\\w* HeLa SH_SY5Y PC12 oocytes microsomes recombinant_\\w+_(?:protein|enzyme)s?
  crystal_structures? patch_clamp micromolar nanomolar microM isolated_(?:\\w+_)?(?:rat|mouse|rabbit|perfused)`);
const OF_CELLS = phrases("cells");
const PEOPLE = phrases(`(?:in|out)?patients(?!_derived) participants? volunteers? subjects women men children infants
  adults adolescents people persons individuals survivors smokers respondents students nurses physicians boys girls
  years?_old humans healthy_(?:fe)?males? (?:a|the|this|our)_patient`);
const OF_PEOPLE = phrases("placebo double_blind");

const PEOPLE_ONLY = anyOf(`clinical_trial,_phase_[iv]+ adult aged middle_aged adolescent child infant young_adult`);

/** Who or what was studied. Indexers put "Humans" on human cells too, so the text decides between those. */
export function readSubjects(record: StudyRecord): Reading<Subjects> | undefined {
  if (record.registration) return { value: "people", basis: "Registered clinical study" };
  const humans = indexedAs(record, /^humans$/i);
  const animals = indexedAs(record, /^animals$|veterinary$/i);
  const written = fromText(record);
  if (animals && !humans) return written?.value === "cells" ? written : { value: "animals", basis: animals };
  if (humans && !animals) {
    const inDish = written?.value === "cells" && !indexedAs(record, PEOPLE_ONLY) && !indexedAs(record, /trial$/i);
    return inDish ? written : { value: "people", basis: humans };
  }
  // A clinical trial may well analyse its samples in a dish.
  return (written?.value === "cells" && reading("people", indexedAs(record, /trial$/i))) || written;
}

/** Each kind scores by its mentions in the study's own sentences, and more in the title. */
function fromText({ title, own, all }: StudyRecord): Reading<Subjects> | undefined {
  const mentions = (pattern: RegExp): number =>
    2 * countMatches(pattern, title) + 0.6 * countMatches(pattern, own) + 0.4 * countMatches(pattern, all);
  const named = (...patterns: RegExp[]): string | undefined =>
    [own, all].flatMap((text) => patterns.map((pattern) => pattern.exec(text)?.[0])).find(Boolean);
  const people = mentions(PEOPLE) + mentions(OF_PEOPLE);
  const whole = mentions(ANIMALS);
  const dish = mentions(CELLS);
  const animals = (ANIMALS.test(own) ? 2 : 1) * whole + 0.6 * mentions(OF_ANIMALS);
  const cells = dish + Math.min(1.5, 0.2 * mentions(OF_CELLS));
  if (Math.max(people, animals, cells) < 0.9) return undefined;
  if (people >= Math.max(animals, 0.7 * cells)) return reading("people", named(PEOPLE, OF_PEOPLE));
  // Work in both animals and cells is an animal study.
  if (whole >= 1 || animals > cells) return reading("animals", named(ANIMALS, OF_ANIMALS));
  return reading("cells", named(CELLS, OF_CELLS));
}
