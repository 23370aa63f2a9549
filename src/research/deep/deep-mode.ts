import type { Mode } from "../mode.js";
import { gatherDeeply } from "./gather.js";
import { writeSections } from "./write-sections.js";

/** The main question and its sub-questions, researched side by side and reported in sections. */
export const deepMode: Mode = { gather: gatherDeeply, write: writeSections };
