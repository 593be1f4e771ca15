import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import {test} from "node:test";

import {keys, startBrowser} from "./browser.mjs";

const classPage = "build/sample-pages/index.html";

function pagesIn(folder) {
  const entries = fs.existsSync(folder) ? fs.readdirSync(folder, {withFileTypes: true}) : [];
  return entries.flatMap((entry) => {
    const file = path.join(folder, entry.name);
    return entry.isDirectory() ? pagesIn(file) : file.endsWith(".html") ? [file] : [];
  });
}

function keep(page, suffix, bytes) {
  fs.mkdirSync("build/screenshots", {recursive: true});
  const name = path.relative("build", page).replace(/\.html$/, "").replace(/\W+/g, "-");
  fs.writeFileSync(`build/screenshots/${name}-${suffix}`, bytes);
}

// This and the next two run in the page.
function shownNames() {
  const rows = [...document.querySelectorAll("#students tbody tr")];
  return rows.filter((row) => row.offsetHeight > 0).map((row) => row.cells[0].innerText);
}

function brokenAnchors() {
  const targets = [...document.querySelectorAll("a[href^='#']")].map((link) => link.hash.slice(1));
  return targets.filter((id) => !document.getElementById(id));
}

// The lowest contrast of any text with what is behind it, by WCAG's formula.
function leastContrast() {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((part) => part / 255)
      .map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const background = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith("rgba") ? background(element.parentElement) : colour;
  };
  const texts = [...document.querySelectorAll("main *:not(svg, svg *, option, optgroup)")]
    .filter((element) => element.textContent !== "");
  return Math.min(...texts.map((element) => {
    const ratio = luminance(getComputedStyle(element).color) / luminance(background(element));
    return Math.max(ratio, 1 / ratio);
  }));
}

async function checkLayout(browser, page) {
  for (const [name, width, scheme] of [["desktop", 1100], ["phone", 360], ["dark", 1100, "dark"]]) {
    await browser.emulate(width, scheme);
    await browser.open(page);
    assert.ok(await browser.run(() => document.documentElement.scrollWidth) <= width, `${name} width`);
    assert.ok(await browser.run(leastContrast) >= 4.5, `${name} contrast`);
    if (/index|mixed|cy-slip/.test(page)) {
      keep(page, `${name}.png`, await browser.screenshot());
    }
  }
  assert.deepEqual(await browser.log(), []);
  assert.deepEqual(await browser.run(brokenAnchors), []);
  assert.equal(await browser.run(() => document.querySelectorAll("img, main script").length), 0);
  for (const link of await browser.run(() => [...document.links].map((a) => a.href.split("#")[0]))) {
    assert.ok(fs.existsSync(new URL(link)), link);
  }
}

async function tabTo(browser, selector) {
  for (let presses = 0; presses < 100; ++presses) {
    await browser.press(keys.tab);
    if (await browser.run((wanted) => document.activeElement.matches(wanted), selector)) {
      return;
    }
  }
  assert.fail(`the Tab key never reaches ${selector}`);
}

async function checkBehaviour(t, browser) {
  await browser.emulate(1100);

  await t.test("the keyboard sorts scores as numbers, both ways", async () => {
    await browser.open(classPage);
    await tabTo(browser, "#students th:nth-child(2) button");
    const scores = () => browser.run(() => [...new Set(
      [...document.querySelectorAll("#students td:nth-child(2)")].map((cell) => cell.innerText))]);
    const ascending = ["none", "0", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
    await browser.press(keys.enter);
    assert.deepEqual(await scores(), ascending);
    await browser.press(keys.enter);
    assert.deepEqual(await scores(), ascending.reverse());
  });

  await t.test("the keyboard finds a student, opens their page and comes back", async () => {
    await browser.open(classPage);
    assert.equal((await browser.run(shownNames)).length, 300);
    await tabTo(browser, "#find");
    await browser.press("ZOE ex");
    assert.deepEqual(await browser.run(shownNames), ["Zoë Example mixed #1?"]);
    await tabTo(browser, "#students a");
    await browser.press(keys.enter);
    assert.equal(await browser.run(() => document.title), "Zoë Example: A stack");
    assert.equal(await browser.run(() => document.querySelectorAll("svg[role=img]").length), 3);
    await browser.back();
    assert.equal((await browser.run(shownNames)).length, 1);
  });

  await t.test("the list narrows to a status or to those who failed a check", async () => {
    await browser.open(classPage);
    await tabTo(browser, "#show");
    await browser.press(keys.down.repeat(3));
    assert.deepEqual(await browser.run(shownNames), ["Unbuilt Example unbuilt"]);
    await browser.press("pop.e");
    assert.equal(await browser.run(() => document.getElementById("shown").value), "61 of 300 shown");
  });

  await t.test("a failed build has lost points, and on a phone no name is broken", async () => {
    await browser.open(classPage);
    await tabTo(browser, "#show");
    await browser.press(keys.down.repeat(2));
    assert.ok((await browser.run(shownNames)).includes("Unbuilt Example unbuilt"));
    await browser.emulate(360);
    assert.equal(await browser.run(() => [...document.querySelectorAll("#students a")]
      .find((link) => link.innerText === "Unbuilt Example").getClientRects().length), 1);
    await browser.emulate(1100);
  });

  await t.test("printing unfolds the lists", async () => {
    const folded = () => browser.run(() => document.querySelectorAll("details:not([open])").length);
    await browser.open(classPage);
    assert.ok(await folded() > 0);
    keep(classPage, "print.pdf", await browser.print());
    assert.equal(await folded(), 0);
    const page = "build/sample-pages/feedback/mixed #1?.html";
    await browser.open(page);
    const pdf = await browser.print();
    keep(page, "print.pdf", pdf);
    const sheets = (bytes) => bytes.toString("latin1").match(/\/Type \/Page\b/g).length;
    assert.ok(sheets(pdf) <= 3);
    await browser.emulate(1100, "light", "print");
    assert.ok(await folded() > 0);
    assert.ok(await browser.run(() =>
      [...document.querySelectorAll("details > *")].every((part) => part.checkVisibility())));
    await browser.emulate(1100);
    // The student's code is as long as it is, but the report before it fits two sheets.
    await browser.run(() => {
      const code = [...document.querySelectorAll("h2")].find((h2) => h2.innerText === "The code");
      while (code.nextElementSibling?.matches("details")) {
        code.nextElementSibling.remove();
      }
      code.remove();
    });
    assert.ok(sheets(await browser.print()) <= 2);
  });
}

await test("the HTML reports", async (t) => {
  const browser = await startBrowser();
  try {
    await checkBehaviour(t, browser);
    const demo = pagesIn("build/demo").filter((page) => /index|bo-blank|cy-slip/.test(page));
    for (const page of [...pagesIn("build/sample-pages"), ...demo]) {
      await t.test(`${page} fits, can be read and loads nothing`, () => checkLayout(browser, page));
    }
  } finally {
    await browser.close();
  }
});
