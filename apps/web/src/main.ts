import { answerCard, pictureOf, proofCard } from "./answers";
import { byId, download, make, showView } from "./dom";
import { Editor } from "./editor";
import { type Answer, eventsOf, type Problem, type Runner } from "./jobs";
import { Play } from "./play";

/** Filled in when the page is bundled. */
declare const GALLERY: { name: string; folder: string; text: string }[];

const DRAFT = "quod-draft";
const LINK = "#puzzle=";

const say = (text: string) => (byId("status").textContent = text);

function storedDraft(): string | null {
  try {
    return localStorage.getItem(DRAFT);
  } catch {
    return null;
  }
}

let loading = false;

const editor = new Editor(byId("editor"), storedDraft() ?? GALLERY[0]?.text ?? "", (text) => {
  try {
    if (!loading) localStorage.setItem(DRAFT, text);
  } catch {
    say("This browser would not keep the draft.");
  }
});

function report(problem: Problem, severity: "error" | "warning"): void {
  const placed = problem.file === "puzzle" && problem.line > 0;
  const place = placed ? `Line ${problem.line}, column ${problem.column}: ` : "";
  const onclick = () => placed && editor.select(problem);
  if (placed) editor.mark(problem, severity);
  byId("problems").append(make("button", { onclick }, make("b", {}, `${place}${problem.message}`), make("br", {}), problem.fix));
}

let running: AbortController | undefined;

const run: Runner = async (request, take) => {
  running?.abort();
  const own = (running = new AbortController());
  byId<HTMLButtonElement>("stop").disabled = false;
  byId("problems").replaceChildren();
  editor.clearMarks();
  say("Working…");
  let outcome = "Done.";
  try {
    for await (const event of eventsOf(request, own.signal)) {
      if (event.kind === "progress") say(event.content);
      if (event.kind === "warning" || event.kind === "error") report(event.content, event.kind);
      if (event.kind === "error") outcome = "That needs a change.";
      take(event);
    }
  } catch (failure) {
    outcome = own.signal.aborted ? "Stopped." : (failure as Error).message;
  }
  if (running !== own) return;
  byId<HTMLButtonElement>("stop").disabled = true;
  say(outcome);
};

async function work(task: "solve" | "prove" | "plot"): Promise<void> {
  const cards = make("div", {});
  const answers: Answer[] = [];
  byId("answers").replaceChildren(cards);
  showView("answers");
  await run({ task, text: editor.text }, (event) => {
    if (event.kind === "answer") cards.append(answerCard(event.content.answer, event.content.svg, answers.push(event.content.answer)));
    if (event.kind === "proof") cards.prepend(proofCard(event.content));
    if (event.kind === "picture") cards.append(make("article", {}, ...pictureOf(event.content, "A plot of the game", "plot.svg")));
  });
  if (answers.length > 0) cards.append(make("p", {}, download("Download JSON", "answers.json", JSON.stringify({ file: "puzzle", answers }))));
  if (!cards.hasChildNodes()) cards.append(make("p", { className: "quiet" }, "Nothing was answered. Each question is a line that starts with ask."));
}

/** The stored draft stays as it is until the new text is edited. */
function load(text: string, note: string): void {
  running?.abort();
  running = undefined;
  byId<HTMLButtonElement>("stop").disabled = true;
  for (const id of ["answers", "problems"]) byId(id).replaceChildren();
  loading = true;
  editor.text = text;
  loading = false;
  showView("answers");
  say(`${note} Press Solve to run it; undo in the editor brings your draft back.`);
}

/** The fragment is then dropped, so that a reload keeps any edits. */
function openLink(): void {
  if (!location.hash.startsWith(LINK)) return;
  try {
    load(decodeURIComponent(location.hash.slice(LINK.length)), "This puzzle came from a link.");
  } catch {
    say("The link is damaged. Ask for the whole of it again.");
  }
  history.replaceState(null, "", "/");
}

function share(): void {
  const link = make("input", { readOnly: true, ariaLabel: "The link", value: `${location.origin}/${LINK}${encodeURIComponent(editor.text)}` });
  byId("status").replaceChildren(make("span", { className: "row" }, "Anyone running quod serve on this port can open:", link));
  link.select();
}

function fillGallery(): void {
  for (const [folder, heading] of Object.entries({ examples: "Puzzles", games: "Games" })) {
    const cards = GALLERY.filter((entry) => entry.folder === folder).map(({ name, text }) => {
      const summary = make("span", {}, text.slice("# ".length, text.indexOf("\n")));
      return make("button", { onclick: () => load(text, `Loaded ${name}.`) }, make("b", {}, name), summary);
    });
    byId("gallery").append(make("h2", {}, heading), make("div", { className: "cards" }, ...cards));
  }
}

const play = new Play(run, () => editor.text);
for (const task of ["solve", "prove", "plot"] as const) byId(task).onclick = () => void work(task);
byId("stop").onclick = () => running?.abort();
byId("share").onclick = share;
for (const tab of document.querySelectorAll<HTMLElement>("nav button")) {
  tab.onclick = () => {
    showView(tab.dataset.view ?? "");
    if (tab.dataset.view === "play") play.resume();
  };
}
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void work("solve");
});
addEventListener("hashchange", openLink);
fillGallery();
showView(storedDraft() === null ? "gallery" : "answers");
openLink();
