import { type ReactNode, useState } from "react";
import { Scroller } from "./scroller.js";

/** A narrow screen shows the whole plot small, and can enlarge it to scroll sideways. */
export function ForestPlot({ title, svg }: { title: string; svg: string }): ReactNode {
  const [enlarged, setEnlarged] = useState(false);
  return (
    <figure>
      <Scroller label={`Forest plot: ${title}`}>
        {/* biome-ignore lint/security/noDangerouslySetInnerHtml: our own drawing, in which every label is escaped */}
        <div className={enlarged ? "forest enlarged" : "forest"} dangerouslySetInnerHTML={{ __html: svg }} />
      </Scroller>
      <button type="button" className="button forest-size" onClick={() => setEnlarged(!enlarged)}>
        {enlarged ? "Fit the plot" : "Enlarge the plot"}
      </button>
      <figcaption>
        <strong>{title}.</strong> A square is a trial, sized by its weight, and its line the 95% confidence interval.
        The diamond is the pooled result.
      </figcaption>
    </figure>
  );
}
