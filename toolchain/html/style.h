// The style sheet of every page. It follows the reader's choice of light or dark.
#pragma once

#include <string_view>

namespace bobbin::toolchain::html {

inline constexpr std::string_view kStyle = R"css(
:root {
  color-scheme: light dark;
  --paper: #fff; --ink: #1d232b; --faint: #5d6875; --rule: #d9dee4; --shade: #f3f5f8;
  --blue: #2f6fd0; --green: #187a4c; --amber: #9a6200; --violet: #8150c8; --red: #c92f35;
}
@media (prefers-color-scheme: dark) {
  :root {
    --paper: #14181d; --ink: #e2e7ed; --faint: #97a2b0; --rule: #333b45; --shade: #1d232a;
    --blue: #6ea6f7; --green: #54c691; --amber: #e5ac48; --violet: #b793f2; --red: #f7787c;
  }
}
body {
  max-width: 72rem; margin: 1.5rem auto; padding: 0 1.5rem; overflow-wrap: anywhere;
  background: var(--paper); color: var(--ink); font: 15px/1.45 system-ui, sans-serif;
}
h1 { font-size: 1.4rem; margin: 0; }
h1 + p { margin-top: .1rem; }
h2 { font-size: 1.1rem; margin: 1.8rem 0 .4rem; }
h3 { font-size: .9rem; margin: 1rem 0 .3rem; }
a { color: inherit; }
pre, td, .map, .lane b { font: 13px/1.5 ui-monospace, monospace; }
pre { margin: 0; padding: .6rem .8rem; background: var(--shade); overflow: auto; max-height: 28rem; }
table { border-collapse: collapse; margin: .5rem 0; }
th { color: var(--faint); font-size: .8rem; font-weight: 600; }
th, td { padding: .15rem .7rem; border-bottom: 1px solid var(--rule); text-align: left; }
td { vertical-align: top; white-space: pre; }
td:last-child, .wide td { white-space: pre-wrap; }
.wide { width: 100%; table-layout: fixed; }
.number { text-align: right; }
.faint { color: var(--faint); }
summary { cursor: pointer; }

.tdata, .local { --hue: var(--blue); }
.tbss, .good, .passed { --hue: var(--green); }
.spare, .key, .differs, .toolchain-fault { --hue: var(--amber); }
.control, .library { --hue: var(--violet); }
.bad, .failed { --hue: var(--red); }
.padding, .skipped, .other { --hue: var(--faint); }
.verdict, .region, .cell, .parts td { background: color-mix(in srgb, var(--hue) 14%, transparent); }
.verdict { padding: .5rem .8rem; border-left: 4px solid var(--hue); }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.2rem; font-size: .85rem; color: var(--faint); }
.legend i { display: inline-block; width: .7rem; height: .7rem; margin-right: .35rem; background: var(--hue); }

.map { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 2px .8rem; }
.region { padding: .3rem .7rem; border-left: 4px solid var(--hue); }
.region .number { float: right; }
.region div { color: var(--faint); max-height: 4.5em; overflow: auto; }
.pointer { border-top: 2px solid var(--ink); font-weight: bold; }

.cell { text-align: center; color: var(--hue); }
.grid { width: 100%; }
.grid td:first-child { width: 100%; max-width: 0; white-space: normal; }
.grid .cell { white-space: nowrap; }
.grid th { position: sticky; top: 0; background: var(--paper); white-space: nowrap; }

.thread { border-top: 1px solid var(--rule); padding: .2rem 0; }
.thread > summary { display: grid; grid-template-columns: 9rem minmax(0, 1fr); align-items: center; }
.thread > summary > span::before { content: "\25B8  "; color: var(--faint); }
.thread[open] > summary > span::before { content: "\25BE  "; }
.thread.bad > summary > span { color: var(--red); font-weight: 600; }
.pair { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 0 1.4rem; }
.heads, .lifetimes { margin-left: 9rem; }
.heads { position: sticky; top: 0; z-index: 1; background: var(--paper); font-weight: 600; }
.lifetimes { margin-top: .4rem; }
.lane { position: relative; display: block; height: 1.1rem; }
.lane i { position: absolute; top: 15%; height: 70%; min-width: 3px; background: var(--hue); }
.lane .life { top: 42%; height: 16%; background: var(--faint); opacity: .5; }
.lifetimes .lane { height: 2rem; }
.lifetimes .lane i { top: 62%; height: 17%; }
.lane b { display: block; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
)css";

}  // namespace bobbin::toolchain::html
