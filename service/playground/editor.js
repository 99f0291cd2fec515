import { element, mostPainted, paint } from "./text.js";

// An Editor is a textarea with colours, line numbers, and marks on its lines.
export class Editor {
  #gutter; #painted; #input;
  #lines = [];

  constructor(root, changed) {
    [this.#gutter, this.#painted, this.#input] = root.children;
    this.#input.addEventListener("input", (event) => {
      if (event.inputType === "insertLineBreak") this.#keepIndent();
      this.#repaint();
      changed();
    });
  }

  // Only execCommand edits a textarea in a way that can be undone.
  #keepIndent() {
    const indent = this.text.slice(0, this.#input.selectionStart).split("\n").at(-2)?.match(/^[ \t]+/);
    if (indent) document.execCommand("insertText", false, indent[0]);
  }

  get text() { return this.#input.value; }

  set text(text) {
    this.#input.value = text;
    this.#repaint();
  }

  // Only the lines between the first change and the last are made again.
  #repaint() {
    const before = this.#lines, after = this.text.split("\n"), fewest = Math.min(before.length, after.length);
    let head = 0, tail = 0;
    while (head < fewest && before[head] === after[head]) head++;
    while (head + tail < fewest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    const rows = [...this.#painted.children], fresh = new DocumentFragment(), plain = this.text.length > mostPainted;
    rows.slice(head, rows.length - tail).forEach((row) => row.remove());
    after.slice(head, after.length - tail).forEach((line) => fresh.append(element("div", {}, plain ? line : paint(line))));
    this.#painted.insertBefore(fresh, rows[rows.length - tail] ?? null);
    for (let n = before.length; n < after.length; n++) this.#gutter.append(element("div", {}, n + 1));
    for (let n = before.length; n > after.length; n--) this.#gutter.lastChild.remove();
    this.#lines = after;
  }

  // mark shows each diagnostic on its line, and shades the numbers by their share of the steps.
  mark(diagnostics, stepsByLine) {
    this.#painted.querySelectorAll(".message").forEach((message) => message.remove());
    for (const row of this.#painted.parentNode.querySelectorAll(".error, .warning, [style]")) {
      row.removeAttribute("class");
      row.style.removeProperty("--heat");
    }
    for (const { line, severity, message } of diagnostics) {
      const row = this.#painted.children[line - 1];
      if (row && row.className !== "error") {
        row.className = this.#gutter.children[line - 1].className = severity;
        row.append(element("span", { className: "message" }, message));
      }
    }
    const most = [...stepsByLine.values()].reduce((a, b) => Math.max(a, b), 1);
    stepsByLine.forEach((steps, line) => this.#gutter.children[line - 1]?.style.setProperty("--heat", steps / most));
  }

  // goTo selects the rest of a line. character counts code points, and a textarea counts UTF-16.
  goTo(line, character = 1) {
    if (!(line <= this.#lines.length)) return;
    const text = this.#lines[line - 1], start = this.#lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    this.#input.focus({ preventScroll: true });
    this.#input.setSelectionRange(start + [...text].slice(0, character - 1).join("").length, start + text.length);
    this.#gutter.children[line - 1].scrollIntoView({ block: "center" });
  }
}
