import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {test} from "node:test";

import {startBrowser} from "../../../report/tests/browser.mjs";

const hostile = "<img src=x onerror=alert(1)>";

function keep(name, bytes) {
  fs.mkdirSync("build/similar-screenshots", {recursive: true});
  fs.writeFileSync(`build/similar-screenshots/${name}`, bytes);
}

// A function whose code follows from the seed.
function program(seed) {
  const pick = (words) => words[(seed = (seed * 48271 + 11) % 2147483647) % words.length];
  const term = () => `${pick([..."abc7"])} ${pick([..."+-*&|^"])} ${pick([..."abc"])}`;
  const lines = Array.from({length: 14}, () => `  if (${term()}) ${pick([..."abc"])} = ${term()};\n`);
  return `int f(int a, int b, int c) {\n${lines.join("")}}\n`;
}

// A Blackboard download, for its times: a ring of three, and ten who work alone.
function writeClass(folder) {
  fs.mkdirSync(folder);
  const send = (login, day, code) => fs.writeFileSync(
    path.join(folder, `Lab 1_${login}_attempt_2031-02-${day}-12-00-00_main.c`), code);
  const copied = `${program(1)}// Thanks, zfake! ${hostile} ${"long".repeat(60)}\n`;
  send("zfake", "10", copied);
  send("ffaux", "12", copied);
  send("mmock", "11", copied.replace(/\ba\b/g, "first"));
  for (let other = 2; other < 12; ++other) {
    send(`other${other}`, "13", program(other));
  }
}

test("the pages of gradekit similar", async (t) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gradekit-similar-"));
  const browser = await startBrowser();
  t.after(async () => {
    await browser.close();
    fs.rmSync(folder, {recursive: true});
  });
  writeClass(`${folder}/class`);
  execFileSync("build/bin/gradekit", ["similar", `${folder}/class`, "--out", `${folder}/out`]);
  const index = `${folder}/out/index.html`;
  const texts = (selector) => browser.run((wanted) => [...document.querySelectorAll(wanted)]
    .filter((element) => element.checkVisibility()).map((element) => element.innerText), selector);

  await t.test("a group is in order of submission, and a search narrows the pairs", async () => {
    await browser.emulate(1100);
    await browser.open(index);
    assert.deepEqual(await texts(".ring tbody th"), ["zfake", "mmock", "ffaux"]);
    assert.match((await texts(".ring tbody td"))[0], /^2031-02-10 12:00/);
    assert.equal((await texts("#pairs tbody tr")).length, 50);
    await browser.click("#find");
    await browser.press("MMOCK");
    const rows = await texts("#pairs tbody tr");
    assert.ok(rows.length >= 2 && rows.every((row) => row.includes("mmock")), rows.join());
  });

  await t.test("a pair shows its passages side by side, and its names can be hidden", async () => {
    await browser.open(index);
    await browser.click("#pairs a");
    assert.deepEqual(await texts("h1"), ["ffaux and zfake"]);
    assert.match((await texts(".passage h3"))[0], /found in 1 of the 11 other submissions/);
    assert.ok((await texts("#rare code"))[0].includes(hostile));
    const [left, right] = await browser.run(() =>
      [...document.querySelectorAll(".passage .code")].map((side) => side.getBoundingClientRect()));
    assert.ok(left.top === right.top && left.right <= right.left);
    await browser.click("#hide");
    assert.deepEqual(await texts("h1"), ["Submission 1 and Submission 2"]);
    assert.doesNotMatch(await browser.run(() => document.documentElement.outerHTML), /zfake|ffaux/);
  });

  await t.test("a pair's file stands alone, and prints with the whole programs", async () => {
    fs.copyFileSync(`${folder}/out/pairs/1.html`, `${folder}/alone.html`);
    await browser.emulate(700, "light", "print");
    await browser.open(`${folder}/alone.html`);
    assert.equal((await texts("#whole .line")).length, 2 * 17);
    assert.deepEqual(await texts("#hide"), []);
    keep("pair.pdf", await browser.print());
  });

  await t.test("pages fit a phone, keep students' text as text, and have no dead link", async () => {
    for (const page of ["index", "pairs/1", "anonymous/index"]) {
      for (const [width, scheme] of [[1100, "light"], [360, "dark"]]) {
        await browser.emulate(width, scheme);
        await browser.open(`${folder}/out/${page}.html`);
        assert.ok(await browser.run(() => document.documentElement.scrollWidth) <= width, page);
        keep(`${page.replace("/", "-")}-${width}.png`, await browser.screenshot());
      }
      assert.equal(await browser.run(() => document.images.length), 0);
      for (const link of await browser.run(() => [...document.links].map((a) => a.href))) {
        assert.ok(fs.existsSync(new URL(link)), link);
      }
    }
    assert.deepEqual(await browser.log(), []);
  });
});
