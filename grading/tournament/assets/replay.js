"use strict";
const byId = (id) => document.getElementById(id);
const { players, sides, moves, matches } = JSON.parse(byId("games").textContent);
const drawing = document.querySelector("#viewer svg");
const chooser = byId("game");
const slider = byId("step");

// The drawing ends with the shapes of every move, in order.
for (const move of [...moves].reverse()) {
  move.elements = [];
  while (move.elements.length < move.shapes) {
    move.elements.unshift(drawing.removeChild(drawing.lastElementChild));
  }
}
const boardSize = drawing.childElementCount;
let games = [];

function showMove(count) {
  const game = games[chooser.selectedIndex];
  slider.max = game.played.length;
  slider.value = count;
  while (drawing.childElementCount > boardSize) {
    drawing.lastElementChild.remove();
  }
  for (const index of game.played.slice(0, count)) {
    drawing.append(...moves[index].elements);
  }
  const atEnd = count === game.played.length;
  const move = count === 0 ? "The start." : `Move ${count}: ${moves[game.played[count - 1]].name}.`;
  byId("status").textContent = atEnd ? `${move} ${game.result}.` : move;
  byId("forfeit").textContent = game.forfeit;
  byId("forfeit").hidden = !atEnd || !game.forfeit;
  byId("back").disabled = count === 0;
  byId("forward").disabled = atEnd;
}

const showEnd = () => showMove(games[chooser.selectedIndex].played.length);

function showMatch(index) {
  const [first, second, records] = matches[index];
  games = records.map(([played, winner, forfeit], number) => {
    const names = (number % 2 === 0 ? [first, second] : [second, first]).map((one) => players[one]);
    const result = winner < 0 ? "Drawn" : `${sides[winner]} wins${forfeit ? " by forfeit" : ""}`;
    const pairing = `${names[0]} (${sides[0]}) against ${names[1]} (${sides[1]})`;
    return { played, forfeit, result, title: `${number + 1}. ${pairing}: ${result}` };
  });
  chooser.replaceChildren(...games.map((game) => new Option(game.title)));
  showEnd();
}

byId("cross").addEventListener("click", (event) => {
  if (event.target.dataset.match) {
    showMatch(Number(event.target.dataset.match));
  }
});
chooser.addEventListener("change", showEnd);
slider.addEventListener("input", () => showMove(Number(slider.value)));
byId("back").addEventListener("click", () => showMove(Number(slider.value) - 1));
byId("forward").addEventListener("click", () => showMove(Number(slider.value) + 1));
showMatch(Number(document.querySelector("#cross a").dataset.match));
byId("viewer").hidden = false;
