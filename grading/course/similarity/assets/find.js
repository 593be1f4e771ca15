// Narrows the groups and the pairs to those with a name or an id.

const find = document.getElementById("find");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function narrow() {
  const wanted = plain(find.value.trim());
  for (const item of document.querySelectorAll("#pairs tbody tr, .ring")) {
    item.hidden = !plain(item.textContent).includes(wanted);
    if (wanted !== "" && item.matches(".ring")) {
      item.open = true;
    }
  }
}

find.closest(".filter").hidden = false;
find.addEventListener("input", narrow);
addEventListener("pageshow", narrow);
