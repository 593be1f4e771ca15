// The usual jobs, from the first mark to the export.

import assert from "node:assert/strict";
import {test} from "node:test";

import {keys} from "../../../report/tests/browser.mjs";
import {openLab, source, until} from "./marking_lab.mjs";

const files = {
  "class/ann/main.c": source("Ann Mock", 42),
  "class/ann/answers.md": "It is <b>42</b>.\n",
  "class/ann/proof.pdf": "%PDF-1.4\n",
  "class/bob/main.c": source("Bob Mock", 41),
  "class/cy/main.c": source("Cy Mock", 41),
  "class/refused/notes.md": "No code.\n",
  "canvas.csv": "Student,ID,SIS User ID,SIS Login ID,Section\n" +
    '"Mock, Ann",1,s1,ann,A\n"Mock, Bob",2,s2,bob,A\n"Mock, Cy",3,s3,cy,A\n',
};

test("marking in a browser", async (t) => {
  const lab = await openLab(t, files);
  const {browser, shows} = lab;

  await t.test("a student is marked by keyboard, and comments stay text", async () => {
    assert.match(lab.address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
    await lab.signIn("Mo");
    await lab.opens("Ann");
    await browser.press("jjjj1112u");
    await shows("#status", /Undone/);
    await browser.press(`c<i>Why</i> 42?${keys.enter}`);
    await shows("[data-line='4'] + .margin", /(Magic number[^]*){3}<i>Why<\/i> 42\?/);
    assert.equal(await browser.run(() => document.querySelectorAll("main :is(i, img)").length), 0);
    await browser.press("d");
    await lab.opens("Bob");
    await shows("#progress-text", /1 of 3 marked/);
    assert.deepEqual(await browser.log(), []);
  });

  await t.test("a write-up is shown, and a PDF can be downloaded", async () => {
    await browser.press("h");
    await shows("#files", /answers\.md[^]*It is <b>42<\/b>[^]*proof\.pdf/);
    await shows("#total", /^14 \/ 15/);
    const link = await browser.run(() => document.querySelector("a[download]").href);
    assert.equal(await (await fetch(link)).text(), files["class/ann/proof.pdf"]);
  });

  await t.test("a click, a comment used again, and one for a whole group", async () => {
    await browser.press("n");
    await lab.opens("Bob");
    await browser.click("[data-line='3']");
    await shows(".suggestions", /Magic number[^]*Unclear names[^]*Why/);
    await lab.keepScreenshot("comment");
    await browser.press(`why${keys.down}${keys.enter}`);
    await shows("[data-line='3'] + .margin", /Why<\/i> 42/);
    await browser.press(`gOne too few.${keys.enter}`);
    await lab.hasMarks("cy", /^One too few.:$/);
    assert.equal((await lab.gradekit("export out --to canvas --out -")).status, 2);
    assert.equal((await lab.gradekit("export out --to feedback --unfinished")).status, 0);
    for (const type of ["html", "txt"]) {
      assert.match(lab.read(`out/export/feedback/cy.${type}`), /One too few/);
    }
    await browser.press("2d");
    await lab.opens("Cy");
    await shows("#general", /One too few/);
  });

  await t.test("another marker's unseen score is a conflict to settle", async () => {
    await browser.press("1");
    await lab.hasMarks("cy", /magic/);
    await lab.edit("Jo", "cy", {adds: [{kind: "verdict", check: "style", points: 3}]});
    await shows(".check", /conflict[^]*Keep Mo's 5.5[^]*Keep Jo's 3/);
    for (const [width, scheme] of [[390, "light"], [900, "dark"], [1400, "light"]]) {
      await browser.emulate(width, scheme);
      assert.equal(await browser.run(() => document.body.scrollWidth), width);
      await lab.keepScreenshot(width);
    }
    await browser.click(".check .controls button:first-child");
    await shows("#progress-text", /3 of 3 marked/);
  });

  await t.test("the grades follow with no further run, and are exported", async () => {
    await until(() => lab.read("out/grades.csv"), /\nann,14,15,.*\nbob,4,15,.*\ncy,5.5,15,/);
    assert.match((await lab.gradekit("export out --to canvas --out -")).stdout,
      /,ann,A,14\n.*,bob,A,4\n.*,cy,A,5.5\n/);
  });

  await t.test("a resubmission that is graded meanwhile asks for another look", async () => {
    lab.write("class/cy/main.c", `${files["class/cy/main.c"]}// Once more\n`);
    await lab.grade();
    await shows("#files", /Once more/);
    await shows(".check", /look again/);
    await browser.press("d");
    await until(async () => (await lab.marksOf("cy")).standings.style.state, /^marked/);
    assert.deepEqual(await lab.endServer("SIGINT"), [0, null]);
    assert.doesNotMatch(lab.read("out/grades.csv"), /pending/);
  });
});
