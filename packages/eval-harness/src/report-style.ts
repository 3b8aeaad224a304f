import { markup } from './markup.js';

export const STYLE = markup`<style>
:root {
  color-scheme: light dark;
  --page: #f6f6f3; --card: #fff; --ink: #1c2128; --muted: #5d6673; --rule: #e3e4e2; --good: #1f6feb; --bad: #c8430f;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111418; --card: #1a1f26; --ink: #e8ebef; --muted: #9aa4b1; --rule: #2d343e; --good: #6cb0ff; --bad: #ff9a62;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 1160px; margin: auto; padding: clamp(16px, 4vw, 48px); display: grid; gap: 16px; grid-template-columns: minmax(0, 1fr); }
h1 { margin: 0; font-size: clamp(24px, 4vw, 32px); line-height: 1.2; letter-spacing: -0.02em; overflow-wrap: anywhere; }
h2 { margin: 0 0 8px; font-size: 16px; }
p { margin: 6px 0 0; color: var(--muted); font-size: 13px; overflow-wrap: anywhere; }
header p { font-size: 15px; margin-bottom: 8px; }
.card { background: var(--card); border: 1px solid var(--rule); border-radius: 10px; padding: clamp(12px, 2.5vw, 20px); break-inside: avoid; }
.headlines, .charts { display: grid; gap: 16px; margin: 0; }
.headlines { grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); }
.charts { grid-template-columns: repeat(auto-fit, minmax(min(100%, 290px), 1fr)); }
.tables { columns: 2 460px; gap: 16px; }
.tables .card + .card { margin-top: 16px; }
dt, dd { margin: 0; color: var(--muted); font-size: 13px; }
dd.figure { color: var(--ink); font-size: 30px; font-weight: 650; letter-spacing: -0.02em; line-height: 1.25; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: 6px 0 6px 12px; border-top: 1px solid var(--rule); text-align: right; font-weight: 400; vertical-align: baseline; }
thead th { border: 0; color: var(--muted); font-size: 12px; }
tr > :first-child { padding-left: 0; text-align: left; }
td { white-space: nowrap; }
td.aside { color: var(--muted); font-size: 12px; }
ul { margin: 0; padding: 0; list-style: none; }
li { display: grid; grid-template-columns: 130px 1fr 1.3fr; gap: 2px 16px; padding: 10px 0; border-top: 1px solid var(--rule); overflow-wrap: anywhere; }
li p { margin: 0; }
li dl { display: grid; grid-template-columns: auto 1fr; gap: 0 10px; margin: 0; align-content: start; }
li dd { color: var(--ink); }
b { font-weight: 600; }
svg { display: block; width: 100%; max-width: 460px; margin: auto; fill: none; stroke-linecap: round; stroke-linejoin: round; }
text { fill: var(--muted); font-size: 11px; }
.axis, .mark { fill: var(--ink); font-size: 12px; }
.grid { stroke: var(--rule); }
.guide { stroke: var(--muted); stroke-dasharray: 3 5; }
.curve { stroke: var(--good); stroke-width: 2; }
.bin { fill: var(--good); stroke: var(--card); }
.certified { fill: var(--card); stroke: var(--ink); stroke-width: 2; }
.right { color: var(--good); stroke: var(--good); stroke-width: 4; stroke-opacity: 0.45; }
.wrong, li dd.wrong { color: var(--bad); stroke: var(--bad); stroke-width: 1.2; }
@media (max-width: 700px) {
  li { grid-template-columns: 1fr; }
  li p br { display: none; }
  table { font-size: 13px; }
  th, td { padding-left: 8px; }
  td.aside { font-size: 11px; }
}
</style>`;
