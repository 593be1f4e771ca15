// Narrows the groups and the pairs to those with a name or an id.

const find = /** @type {HTMLInputElement} */ (document.getElementById("find"));
/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function narrow() {
  const wanted = plain(find.value.trim());
  for (const item of document.querySelectorAll("#pairs tbody tr, .ring")) {
    item.toggleAttribute("hidden", !plain(item.textContent ?? "").includes(wanted));
    if (wanted !== "" && item.matches(".ring")) {
      item.setAttribute("open", "");
    }
  }
}

find.closest(".filter")?.removeAttribute("hidden");
find.addEventListener("input", narrow);
addEventListener("pageshow", narrow);
