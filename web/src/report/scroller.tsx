import type { ReactNode } from "react";

/** Lets what is wider than the page scroll sideways by itself, by keyboard too. */
export function Scroller({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: arrow keys scroll only what has the focus
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div className="scroller" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
