import { Editor } from "./editor.js";
import { showFuel, stepsByLine } from "./fuel.js";
import { element, paint } from "./text.js";

const $ = (id) => document.getElementById(id);
const main = document.querySelector("main"), tabs = document.querySelectorAll("[role=tab]");
const pauseInTyping = 400;

let operation = "eval", stage = "", example = { name: "", text: "" };
let pending = new AbortController(), timer;

const editor = new Editor($("editor"), () => {
  keepChanges();
  runSoon();
});

function runSoon() {
  interrupt();
  timer = setTimeout(run, pauseInTyping);
}

// interrupt drops the request under way, which makes the server stop its work.
function interrupt() {
  clearTimeout(timer);
  pending.abort();
  pending = new AbortController();
  main.ariaBusy = true;
  return pending.signal;
}

// splitArguments cuts at the commas that are outside brackets and strings.
function splitArguments(text) {
  const parts = [""];
  let depth = 0;
  for (const [piece] of text.matchAll(/"(?:[^"\\]|\\.)*"|->|[^]/g)) {
    depth += "<[({".includes(piece) - ">])}".includes(piece);
    if (piece === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

async function ask(name, options, signal) {
  const token = $("token").value.trim();
  const response = await fetch(`v1/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ files: { "main.mlir": editor.text.toWellFormed() }, target: $("target").value, profile: true, ...options }),
    signal,
  });
  if (response.status === 401) {
    $("token-field").hidden = false;
    throw new Error("This service needs its token. Enter it above.");
  }
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

async function run() {
  const signal = interrupt(), start = performance.now();
  const options = { eval: { entry: $("entry").value.trim(), arguments: splitArguments($("arguments").value) }, lower: { stage } }[operation];
  $("status").textContent = "Running";
  $("status").className = "";
  try {
    // eval reports only the faults that it meets, so the warnings come from verify.
    const checked = operation === "eval" && await ask("verify", {}, signal);
    const answer = checked && !checked.ok ? checked : await ask(operation, options, signal);
    const diagnostics = new Map([...checked.diagnostics ?? [], ...answer.diagnostics].map((d) => [`${d.line} ${d.column} ${d.code} ${d.line ? "" : d.message}`, d]));
    show({ ...answer, diagnostics: [...diagnostics.values()] }, performance.now() - start);
  } catch (error) {
    if (signal.aborted) return;
    showFailure(error instanceof TypeError ? `The service cannot be reached: ${error.message}` : error.message);
  }
  main.ariaBusy = false;
}

function show(answer, milliseconds) {
  const errors = answer.diagnostics.filter((d) => d.severity === "error");
  const remark = (text, kind = "") => element("span", { className: `remark ${kind}` }, text);
  const text = answer.output + (answer.error_output ?? "") + answer.results.map((result) => `${result}\n`).join("");
  $("output").replaceChildren(paint(text), answer.ok ? (text ? "" : remark("It gave no results.")) : remark(errors[0].message, "error"));
  $("status").textContent = answer.ok ? `OK in ${Math.round(milliseconds)} ms` : `${errors.length} error${errors.length > 1 ? "s" : ""}`;
  $("status").className = answer.ok ? "" : "error";
  $("fuel").hidden = answer.fuel.steps === 0;
  showFuel($("fuel"), answer, (line) => editor.goTo(line));
  editor.mark(answer.diagnostics, stepsByLine(answer.profile));
  $("diagnostics").replaceChildren(...answer.diagnostics.flatMap((d) => [listed(d.severity, d), ...(d.notes ?? []).map((note) => listed("note", note))]));
}

function listed(className, { line, character, message, code }) {
  const label = element("b", {}, line ? `${line}:${character} ${className} ` : `${className} `);
  return element("li", { className }, element("button", { onclick: () => editor.goTo(line, character) }, label, message, code ? ` [${code}]` : ""));
}

function showFailure(message) {
  show({ ok: false, diagnostics: [{ severity: "error", message }], output: "", results: [], fuel: { steps: 0 } });
}

// Changes are kept for each example, so that neither a reload nor a look at another loses them.
function keepChanges() {
  const changed = editor.text !== example.text;
  $("reset").hidden = !changed;
  remember(`text:${example.name}`, changed ? editor.text : null);
}

function remember(key, value) {
  try {
    value === null ? localStorage.removeItem(key) : localStorage.setItem(key, value);
  } catch { /* storage is off or full, and the page works without it */ }
}

function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

async function openExample() {
  const name = $("example").value, signal = interrupt();
  try {
    example = { name, text: await (await fetch(`playground/examples/${name}.mlir`, { signal })).text() };
  } catch (error) {
    if (!signal.aborted) showFailure(`The example cannot be fetched: ${error.message}`);
    $("example").value = signal.aborted ? $("example").value : example.name;
    return;
  }
  editor.text = recall(`text:${name}`) ?? example.text;
  $("editor").scrollTo(0, 0);
  $("entry").value = "";
  $("arguments").value = example.text.match(/^\/\/ Arguments: (.*)/m)?.[1] ?? "";
  remember("example", name);
  keepChanges();
  await run();
}

function choose(chosen, among, attribute) {
  for (const button of among) button[attribute] = button === chosen;
  run();
}

for (const tab of tabs) {
  tab.onclick = () => {
    operation = tab.value;
    $("lowering").hidden = operation !== "lower";
    choose(tab, tabs, "ariaSelected");
  };
}
$("example").onchange = openExample;
$("target").onchange = run;
$("entry").oninput = $("arguments").oninput = runSoon;
$("reset").onclick = () => {
  editor.text = example.text;
  keepChanges();
  run();
};
$("controls").onsubmit = (event) => {
  event.preventDefault();
  run();
};
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
});

const { enum: stages, "x-enum-descriptions": docs } = (await (await fetch("openapi.json")).json()).components.schemas.Request.properties.stage;
stage = stages.at(-1);
$("stage-doc").textContent = docs.at(-1);
$("stages").append(...stages.map((name, i) => element("button", {
  value: name,
  ariaPressed: name === stage,
  onclick(event) {
    stage = name;
    $("stage-doc").textContent = docs[i];
    choose(event.target, $("stages").children, "ariaPressed");
  },
}, name)));
$("example").selectedIndex = Math.max(0, [...$("example").options].findIndex((option) => option.value === recall("example")));
await openExample();
