import {openFirst, openNeighbour, openNextUnmarked, setUpClassList} from "./class_list.js";
import {cursorPlace, setUpCodeView} from "./code_view.js";
import {finishAndGoOn, undo} from "./commands.js";
import {hasDraft, openComposer} from "./composer.js";
import {byId, dialog, field} from "./dom.js";
import {setUpKeys} from "./keys.js";
import {setUpMarksView} from "./marks_view.js";
import {catchUp, run, session} from "./session.js";
import {setUpSideView} from "./side_view.js";

const pollMilliseconds = 2000;

function askForName() {
  field("name").value = session.marker || session.class.user;
  dialog("welcome").showModal();
  field("name").select();
}

function setUpButtons() {
  /** @type {Record<string, () => unknown>} */
  const commands = {
    undo, done: finishAndGoOn, skip: openNextUnmarked, marker: askForName,
    next: () => openNeighbour(1), previous: () => openNeighbour(-1),
    help: () => dialog("keys").showModal(),
  };
  for (const [id, command] of Object.entries(commands)) {
    // The second click of a double click would land on the next student.
    byId(id).addEventListener("click", ({detail}) => (id !== "done" || detail < 2) && run(command));
  }
  for (const tab of byId("panes").querySelectorAll("button")) {
    tab.addEventListener("click", () => {
      document.body.dataset.pane = tab.dataset.pane;
    });
  }
  // After a click, Enter is for the code again.
  addEventListener("click", ({detail}) => {
    if (detail > 0 &&
      document.activeElement?.matches(":is(button, a):not(dialog *, .composer *)")) {
      byId("files").focus({preventScroll: true});
    }
  });
}

async function poll() {
  if (!document.hidden) {
    await run(catchUp);
  }
  setTimeout(poll, pollMilliseconds);
}

setUpClassList();
setUpCodeView(() => openComposer({place: cursorPlace()}));
setUpMarksView();
setUpSideView();
setUpKeys();
setUpButtons();
dialog("welcome").querySelector("form")?.addEventListener("submit", () => {
  session.marker = byId("marker").textContent = field("name").value.trim();
  localStorage.setItem("marker", session.marker);
});
dialog("welcome").addEventListener("close", () =>
  (session.marker ? byId("files").focus() : askForName()));
addEventListener("beforeunload", (event) => (session.saving || hasDraft()) &&
  event.preventDefault());

run(async () => {
  await catchUp();
  await openFirst();
  byId("marker").textContent = session.marker;
  byId("files").focus();
  if (!session.marker) {
    askForName();
  }
}).then(poll);
