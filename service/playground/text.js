// Turns text into nodes. Nothing here is parsed as HTML, so a user's text stays text.

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// One grammar serves both MLIR and LLVM IR. The last choice keeps the others from matching inside a name.
const token = new RegExp([
  /(?<comment>\/\/.*|^\s*;.*)/,
  /(?<string>"(?:[^"\\\n]|\\.)*")/,
  /(?<symbol>[@^#][\w$.]+)/,
  /(?<type>![\w.]+|(?<=(?:tensor|memref|vector)<)[\w?*]+|\b(?:[su]?i\d+|b?f\d+|index|memref|tensor|vector|complex|ptr|void|float|double)\b(?!\.))/,
  /(?<op>\b[a-z_]+\.[\w.]+|\b(?:return|module|call|define|declare|ret|br)\b)/,
  /(?<number>\b(?:0x[\da-fA-F]+|\d+(?:\.\d+(?:[eE][-+]?\d+)?)?|true\b|false\b))/,
  /%?[\w$.]+/,
].map((part) => part.source).join("|"), "gm");

// Past this many characters, colour would cost more time than it is worth.
export const mostPainted = 300_000;

export function paint(text) {
  const nodes = new DocumentFragment();
  let done = 0;
  for (const match of text.length > mostPainted ? [] : text.matchAll(token)) {
    const className = Object.keys(match.groups).find((kind) => match.groups[kind]);
    if (className) {
      nodes.append(text.slice(done, match.index), element("span", { className }, match[0]));
      done = match.index + match[0].length;
    }
  }
  nodes.append(text.slice(done));
  return nodes;
}
