import { createContext } from "react";
import type { Source } from "../../../src/report/page/sources.js";

/** A source that is open, with the quotes to show in it and the button that opened it. */
export type Opened = { source: Source; quotes?: string[]; opener: HTMLElement };

export const SourceContext = createContext<{
  /** Citation 1 points to the first. */
  sources: readonly Source[];
  citedCount: number;
  opened?: Opened;
  open(opened: Opened): void;
}>({ sources: [], citedCount: 0, open: () => {} });
