// The server keeps nothing, so each request holds the whole game so far.
import { byId, make } from "./dom";
import type { Move, Position, Runner } from "./jobs";
import { drawScene, type Target } from "./scene";

const ENDINGS = { wins: ["You win.", "quod wins."], loses: ["quod wins.", "You win."], draws: ["It is a draw.", "It is a draw."] };

export class Play {
  private opening = { text: "", from: "" };
  private quodStarts = false;
  private moves: Move[] = [];

  constructor(
    private readonly run: Runner,
    private readonly rules: () => string,
  ) {
    const onSubmit = (id: string, action: () => void) =>
      byId(id).addEventListener("submit", (event) => {
        event.preventDefault();
        action();
      });
    onSubmit("opening", () => this.begin());
    onSubmit("typing", () => {
      const typed = this.isUsersTurn(this.moves.length) ? [byId<HTMLInputElement>("typed").value] : [];
      void this.reach([...this.moves, ...typed]);
    });
    byId("undo").onclick = () => this.undo();
    byId("judge").onchange = () => void this.reach(this.moves);
  }

  /** Goes on with the game in hand, unless the rules have changed. */
  resume(): void {
    if (this.opening.text !== this.rules()) this.begin();
  }

  private begin(): void {
    this.opening = { text: this.rules(), from: byId<HTMLInputElement>("from").value };
    this.quodStarts = byId<HTMLInputElement>("second").checked;
    this.moves = [];
    for (const id of ["scene", "choices"]) byId(id).replaceChildren();
    byId("commentary").textContent = "To play, the puzzle needs a game and a position to start from.";
    void this.reach([]);
  }

  private isUsersTurn(movesMade: number): boolean {
    return (movesMade % 2 === 1) === this.quodStarts;
  }

  private undo(): void {
    const kept = this.moves.length - (this.isUsersTurn(this.moves.length) ? 2 : 1);
    if (kept >= 0) void this.reach(this.moves.slice(0, kept));
  }

  private async reach(moves: Move[]): Promise<void> {
    const judge = byId<HTMLInputElement>("judge").checked;
    await this.run({ task: "play", ...this.opening, moves, reply: !this.isUsersTurn(moves.length), judge }, (event) => {
      if (event.kind !== "position") return;
      const { reply } = event.content;
      this.moves = reply ? [...moves, reply.move] : moves;
      byId<HTMLInputElement>("typed").value = "";
      this.show(event.content, judge);
    });
  }

  private commentary({ reply, ending, lead, partisan, choices }: Position, judged: boolean): string {
    const sentences = [];
    if (reply) sentences.push(`quod played ${reply.name}${reply.guess ? ", a guess: it could not solve this in time" : ""}.`);
    if (lead) sentences.push(`${this.quodStarts ? "quod leads" : "You lead"} by ${lead}.`);
    if (ending) return [...sentences, ENDINGS[ending][this.isUsersTurn(this.moves.length) ? 0 : 1]].join(" ");
    sentences.push(partisan ? `Your move, as ${this.quodStarts ? "Right" : "Left"}.` : "Your move.");
    if (judged && choices.some(({ theirs }) => theirs === null)) sentences.push("Not every move could be solved in time.");
    else if (judged && choices.every(({ theirs }) => theirs !== "loses")) sentences.push("None of these moves wins.");
    return sentences.join(" ");
  }

  /** Clicks narrow the list of moves, and the last one left is played, unless the list was cut short. */
  private show(position: Position, judged: boolean): void {
    const hadFocus = [byId("scene"), byId("choices")].some((part) => part.contains(document.activeElement));
    byId("commentary").textContent = this.commentary(position, judged);
    const targets = drawScene(position.scene, byId("scene"));
    const choices = position.choices.map((choice, place) => {
      const winning = choice.theirs === "loses";
      const onclick = () => void this.reach([...this.moves, place]);
      return { ...choice, winning, button: make("button", { className: winning ? "winning" : "", onclick }, `${winning ? "✓ " : ""}${choice.name}`) };
    });
    const picked = new Set<Target>();
    const narrow = () => {
      const left = choices.filter(({ after }) => [...picked].every((target) => target.isPartOf(after)));
      byId("choices").replaceChildren(...left.map(({ button }) => button), position.more ? "and more, which you can type" : "");
      for (const target of targets) {
        const own = left.filter(({ after }) => target.isPartOf(after));
        target.button.disabled = own.length === 0 && !position.more;
        target.button.ariaPressed = String(picked.has(target));
        target.button.classList.toggle("winning", own.some(({ winning }) => winning));
      }
      if (picked.size > 0 && left.length === 1 && !position.more) left[0]?.button.click();
    };
    for (const target of targets) {
      target.button.onclick = () => {
        if (!picked.delete(target)) picked.add(target);
        narrow();
      };
    }
    narrow();
    if (hadFocus) document.querySelector<HTMLElement>("#scene :enabled, #choices button")?.focus();
  }
}
