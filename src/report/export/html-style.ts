export const STYLE = `
:root { color-scheme: light dark; --paper: #fdfcfa; --ink: #1d2125; --quiet: #565e66; --rule: #d8d5cf;
  --accent: #17558f; --wash: #f3f1ec; --sans: system-ui, "Segoe UI", Helvetica, Arial, sans-serif; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #16191c; --ink: #e4e2dd; --quiet: #a3aab1; --rule: #3a4046; --accent: #8dbcea; --wash: #21262b; }
}
* { box-sizing: border-box; }
html { -webkit-text-size-adjust: 100%; }
body { max-width: 52rem; margin: 0 auto; padding: clamp(1.25rem, 5vw, 4rem) clamp(1rem, 4vw, 2rem) 4rem;
  background: var(--paper); color: var(--ink); overflow-wrap: break-word;
  font: 1.0625rem/1.6 Charter, "Bitstream Charter", Cambria, Georgia, serif; }
header { padding-bottom: .6rem; border-bottom: 2px solid var(--ink); color: var(--quiet);
  font: 600 .75rem var(--sans); letter-spacing: .1em; text-transform: uppercase; }
h1 { margin: 1.75rem 0 1.25rem; font-size: clamp(1.6rem, 4.5vw, 2.2rem); line-height: 1.2; }
h1 + p { margin-bottom: 1.25rem; padding: 1rem 1.25rem; border-left: 3px solid var(--accent);
  background: var(--wash); font-size: 1.08em; }
h2, h3 { font-family: var(--sans); font-weight: 600; line-height: 1.3; }
h2 { margin: 2.25rem 0 .9rem; padding-top: .8rem; border-top: 1px solid var(--rule); font-size: 1.2rem; }
h3 { margin: 1.75rem 0 .5rem; color: var(--quiet); font-size: 1rem; }
p, ul, ol { margin: .8rem 0; }
ul, ol { padding-left: 1.4rem; }
li { margin: .45rem 0; }
blockquote { margin: .5rem 0; padding-left: 1rem; border-left: 2px solid var(--rule); color: var(--quiet); }
a { color: var(--accent); text-underline-offset: .15em; }
.cite { font: .85em var(--sans); text-decoration: none; white-space: nowrap; }
.references { padding-left: 2.2rem; font-size: .9em; overflow-wrap: anywhere; }
.references li { scroll-margin: 2rem; }
.references :target { background: var(--wash); box-shadow: 0 0 0 .35rem var(--wash); }
code, pre { font: .85em/1.5 ui-monospace, Menlo, Consolas, monospace; }
td code { overflow-wrap: anywhere; }
pre { padding: .9rem 1rem; background: var(--wash); white-space: pre-wrap; }
.wide { margin: 1.25rem 0; overflow-x: auto; }
table { width: 100%; min-width: 36rem; border-block: 1.5px solid var(--ink); border-collapse: collapse;
  font: .85rem/1.45 var(--sans); font-variant-numeric: tabular-nums; }
th, td { padding: .5rem 1rem .5rem 0; text-align: left; vertical-align: top; }
th { border-bottom: 1px solid var(--ink); font-weight: 600; vertical-align: bottom; }
tr + tr td { border-top: 1px solid var(--rule); }
td:first-child { min-width: 7.5rem; }
svg { display: block; width: 100%; min-width: 42rem; height: auto; }
.aside { color: var(--quiet); font: .8rem/1.5 var(--sans); }
.aside:last-child { margin-top: 3rem; padding-top: .8rem; border-top: 1px solid var(--rule); }
.warning { padding-left: 1.25rem; border-left: 3px solid #b97d10; list-style: none; }
@media screen and (max-width: 39rem) {
  h1 + p { padding: .8rem 1rem; font-size: 1em; }
  .wide::before { content: "Scroll sideways for the rest →"; display: block; margin-bottom: .4rem;
    color: var(--quiet); font: .75rem var(--sans); }
}
@page { margin: 18mm; }
@media print {
  :root { color-scheme: light; --paper: #fff; --ink: #000; }
  html { font-size: 10pt; }
  body { max-width: none; padding: 0; }
  h2, h3 { break-after: avoid; }
  tr, figure, blockquote { break-inside: avoid; }
  .wide { overflow: visible; }
  table, svg { min-width: 0; }
}
`;
