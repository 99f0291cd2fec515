import { element } from "./text.js";

// Calls below this depth, and parts below this share of the whole, are not drawn.
const deepest = 24, leastShare = 0.002;

export function stepsByLine(profile = []) {
  const steps = new Map();
  for (const { frames: [innermost], steps: spent } of profile) {
    steps.set(innermost?.line, (steps.get(innermost?.line) ?? 0) + spent);
  }
  return steps;
}

// callTree has a node for each chain of functions, with their lines as its leaves.
function callTree(profile) {
  const root = { steps: 0, children: new Map() };
  for (const { frames, steps } of profile.filter((stack) => stack.frames.length > 0)) {
    const calls = frames.toReversed().slice(0, deepest);
    const path = [...calls.map((frame) => ({ name: frame.function, line: frame.line })), { name: `line ${frames[0].line}`, line: frames[0].line }];
    let node = root;
    root.steps += steps;
    for (const { name, line } of path) {
      if (!node.children.has(name)) node.children.set(name, { name, line, steps: 0, children: new Map() });
      node = node.children.get(name);
      node.steps += steps;
    }
  }
  return root;
}

function flames(parent, total, goTo) {
  const widest = [...parent.children.values()].filter((node) => node.steps / total >= leastShare).sort((a, b) => b.steps - a.steps);
  return widest.map((node) => {
    const title = `${node.name}: ${node.steps.toLocaleString()} steps, ${(100 * node.steps / total).toFixed(1)}%`;
    const label = node.children.size ? [node.name] : [element("span", {}, "line "), node.line];
    const bar = element("button", { title, className: node.children.size ? "" : "line", onclick: () => goTo(node.line) }, ...label);
    const frame = element("div", { className: "frame" }, bar, element("div", {}, ...flames(node, total, goTo)));
    frame.style.width = `${100 * node.steps / parent.steps}%`;
    return frame;
  });
}

// showFuel gives the totals, and a flame graph in which width is steps and callees hang below their callers.
export function showFuel(root, { fuel, profile = [] }, goTo) {
  const tree = callTree(profile);
  root.querySelector("dl").replaceChildren(...Object.entries(fuel).map(([name, amount]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, amount.toLocaleString() + (name === "memory" ? " bytes" : "")))));
  root.querySelector(".flames").replaceChildren(...flames(tree, tree.steps, goTo));
}
