// The pool builder's manners: one die of a kind, cards that show when they are in the pool, and tokens that aim.

import { unfoldPool } from "../../js/dock.js";
import { $, $$, emit, listen, on, toast } from "../../js/dom.js";
import { reset } from "../../js/morph.js";

const picks = () => $$('#pool [name="pool[]"]');
const changed = (control) => control.dispatchEvent(new Event("change", { bubbles: true }));

/** Whether picking `input` must put `other` back. */
function displaces(input, other) {
  const { one } = input.dataset;
  if (one && one === other.dataset.one) return true;
  if (one === "skill" && other.dataset.with) return other.dataset.with !== input.value;
  if (one === "attribute" && other.dataset.one === "ship distinction") return !input.closest(".of-ship");
  // The GM's pool starts with a Difficulty or with one Major GMC.
  const [major, otherMajor] = [input.closest(".major-dice"), other.closest(".major-dice")];
  if (major) return other.dataset.one === "difficulty" || (otherMajor && otherMajor !== major);
  return one === "difficulty" && otherMajor;
}

function showPicked() {
  const picked = picks().filter((input) => input.checked).map((input) => input.value);
  const hasSkill = $('#pool [data-one="skill"]:checked');
  for (const input of $$("#pool [data-with]")) input.parentElement.hidden = Boolean(hasSkill) && !picked.includes(input.dataset.with);
  for (const card of $$(".play-card [data-pick]")) card.ariaPressed = picked.includes(card.dataset.pick);
}

on("change", '#pool [name="pool[]"]', (input) => {
  if (input.checked) {
    unfoldPool();
    for (const other of picks()) if (other !== input && displaces(input, other)) other.checked = false;
    const skill = picks().find((other) => other.value === input.dataset.with && !other.checked);
    skill?.click();
    if (input.dataset.one === "skill") $(".pool-more").scrollTop = 0; // the other Skills have just folded away
  }
  showPicked();
});

on("click", "[data-clear-pool]", ({ form }) => {
  $$("input, select", form).filter((control) => control.type !== "hidden").forEach(reset);
  unfoldPool(false);
  changed(picks()[0]);
  picks()[0].focus();
  emit("pool cleared");
});

/** Open the framing with this option picked. False if the pool answers an action that is framed already. */
function frame(option) {
  if (!$("#framing")) return false;
  unfoldPool();
  $("#framing").open = true;
  if (option) {
    option.selected = true;
    changed(option.parentElement);
  }
  return true;
}

const optionFor = (selector, value) => $$(`#pool ${selector}`).find((option) => option.value === value);

on("click", "[data-frame]", ({ dataset }) => {
  if (!frame()) return;
  const high = $("#pool [name=high_stakes]");
  if (dataset.frame === "high" && !high.checked) high.click();
  $("#framing").scrollIntoView({ block: "nearest" });
  // A phone's keyboard would cover the dice.
  if (matchMedia("(pointer: fine)").matches) $("#pool [name=stake]").focus({ preventScroll: true });
});
listen("aim", (figure) => {
  const option = optionFor("option[data-aim]", figure);
  if (option) frame(option);
});
listen("attack", ({ attacker, target }) => {
  frame(optionFor("[name=actor] option", attacker));
  frame(optionFor("[name=defender] option", target));
});
on("click", "[data-recover]", ({ dataset }) => {
  if (!frame(optionFor("[name=recover] option", dataset.recover))) toast("A recovery is a new action, and your dock is not free to start one.");
});

listen("drawn", showPicked);
listen("sent", ({ element }) => {
  if (element.id === "pool") $("#framing")?.removeAttribute("open");
  showPicked();
});
