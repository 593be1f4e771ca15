// A marker's work outlasts regrades, other markers, reloads and a server that comes and goes.

import assert from "node:assert/strict";
import fs from "node:fs";
import {test} from "node:test";

import {keys} from "../../../report/tests/browser.mjs";
import {openLab, source, until} from "./marking_lab.mjs";

// Each test has students of its own.
const ids = ["ada", "ben", "cal", "dee", "eli", "fay", "gus", "hal", "ida", "jon", "kim", "lou",
  "mia", "ned", "oda", "pia", "quy", "rex", "sue"];
const nameOf = (id) => id[0].toUpperCase() + id.slice(1);
const files = {
  ...Object.fromEntries(ids.map((id) => [`class/${id}/main.c`, source("me", 42)])),
  "class/zoe/JoseGarcia_HW3.c": source("Jose Garcia, 20314159, jg@example.org, with MeiChen", 42) +
    "// Thanks to mei chen and ADA. I will return.\n",
  "canvas.csv": "Student,ID,SIS User ID,SIS Login ID,submitted_at\n" +
    ids.map((id, at) => `"Mock, ${nameOf(id)}",${at + 1},s${at},${id},2031-03-10 10:00\n`).join("") +
    '"García, José",90,20314159,zoe,\n"Chen, Mei",91,s91,mei,\n"Mock, Will",92,s92,wm,\n',
  "class/sue/main.c": source("someone else", 42),
  "class/mei/main.c": source("me", 42),
  "class/wm/main.c": source("me", 42),
  "policy.toml": 'format = 1\n[deadline]\ndue = 2031-03-08T23:59:59\ntime_zone = "UTC"\n' +
    'penalty_per_day = "40%"\n',
};
const comment = (text, points) => ({kind: "note", check: "style", text, points});

test("marking that is interrupted", async (t) => {
  const lab = await openLab(t, files);
  const {browser, shows, goTo, hasMarks} = lab;
  await lab.grade("--policy policy.toml");
  await lab.signIn("Mo");
  const nobodyElseIsMarked = async (...marked) => assert.deepEqual(
    (await lab.get("class/0")).rows.filter(({states}) => states.style !== "unmarked")
      .map(({people}) => people[0].id), marked);

  await t.test("a comment's box stays while a regrade lands", async () => {
    await goTo("Ada");
    await browser.press("jjjjcName this ");
    lab.write("class/ada/main.c", `// New\n${source("me", 42)}`);
    await lab.grade();
    await shows("#trouble", /files have changed/);
    await browser.press(`and add a guard${keys.enter}`);
    await shows("#files", /New/);
    await shows("[data-line='5'] + .margin", /Name this and add a guard/);
    await nobodyElseIsMarked();
  });

  await t.test("and while a late student's total changes", async () => {
    await goTo("Ben");
    const total = await browser.run(() => document.querySelector("#total").innerText);
    await browser.press(`s4${keys.enter}cToo slow, `);
    await shows("#total", new RegExp(`^(?!${total}$)`));
    await browser.press(`and add a guard${keys.enter}`);
    await hasMarks("ben", /^done:4\|Too slow, and add a guard:$/);
    await nobodyElseIsMarked("ben");
  });

  await t.test("on a narrow screen the box comes to the front", async () => {
    await goTo("Cal");
    await browser.emulate(683);
    await browser.press(`s3${keys.enter}cand add a guard`);
    assert.ok(await browser.run(() => document.querySelector("textarea").offsetHeight > 0));
    await lab.keepScreenshot("683");
    await browser.press(keys.enter);
    await hasMarks("cal", /^done:3\|and add a guard:$/);
    await nobodyElseIsMarked("ben", "cal");
    await browser.emulate(1400);
  });

  await t.test("a score stays whole while another marker saves, and takes a comma", async () => {
    await goTo("Dee");
    await browser.press("s4");
    await lab.edit("Jo", "dee", {adds: [comment("From Jo")]});
    await shows("#general", /From Jo/);
    await browser.press(`.5${keys.enter}`);
    await hasMarks("dee", /^From Jo:\|done:4.5$/);
    await browser.press(`s7${keys.enter}`);
    await shows("#trouble", /“7” is not a number from 0 to 6/);
    await browser.press(`${keys.backspace}0,5${keys.enter}`);
    await hasMarks("dee", /^From Jo:\|done:0.5$/);
  });

  await t.test("a score that comes while points are being typed is a conflict", async () => {
    for (const [id, begin] of [["quy", "s2"], ["rex", `cTerse${keys.tab}1`]]) {
      await goTo(nameOf(id));
      await browser.press(begin);
      await lab.edit("Jo", id, {adds: [{kind: "verdict", check: "style", points: 5}]});
      await shows("#rubric", /by Jo/);
      await browser.press(keys.enter);
      await shows("#rubric", /Jo and Mo each marked it/);
    }
  });

  await t.test("no drawing moves a button from under a click", async () => {
    await goTo("Sue");
    await browser.press("jjcClicked");
    await browser.run(() => {
      window.removed = 0;
      const save = document.querySelector(".composer .primary");
      new MutationObserver((all) => all.forEach(({removedNodes}) =>
        (window.removed += [...removedNodes].filter((node) => node.contains(save)).length)))
        .observe(document.body, {childList: true, subtree: true});
    });
    await browser.press(" once");
    assert.equal(await browser.run(() => window.removed), 0);
    await browser.click(".composer .primary");
    await hasMarks("sue", /Clicked once/);
  });

  await t.test("a comment edited in two tabs stays one, and no words are lost", async () => {
    await lab.edit("Mo", "eli", {adds: [comment("Terse", 1)]});
    await goTo("Eli");
    await browser.press("e, I think");
    await browser.inOtherTab(`${lab.address}#${await lab.keyOf("eli")}`, async () => {
      await shows("#general", /Terse/);
      await browser.press(`e indeed${keys.enter}`);
      await hasMarks("eli", /^Terse indeed:1$/);
    });
    await browser.press(keys.enter);
    await shows("#trouble", /Not saved for .*Eli.*changed or removed meanwhile/);
    await shows("textarea", /^Terse, I think$/);
    await shows(".note", /Terse indeed/);
    await browser.click(".composer .primary");
    await hasMarks("eli", /^Terse, I think:1$/);
  });

  await t.test("an undo takes a mark with its edits, or says that it cannot", async () => {
    await lab.edit("Mo", "fay", {adds: [comment("a", 1)]});
    await goTo("Fay");
    await browser.press(`eb${keys.enter}ec${keys.enter}`);
    await hasMarks("fay", /^abc:1$/);
    await browser.click("#side > details summary");
    await shows("#history", /abc/);
    await browser.click("#history li:nth-child(2) button");
    await shows("#trouble", /nothing to undo/);
    await browser.click("#trouble button");
    await browser.click("#history li:nth-child(3) button");
    await hasMarks("fay", /^$/);
  });

  await t.test("after a reload, u undoes this tab's last action", async () => {
    await lab.edit("Mo", "hal", {adds: [comment("Stays")]});
    await goTo("Gus");
    await browser.press("2");
    await hasMarks("gus", /names/);
    await goTo("Hal");
    await browser.reload();
    await lab.opens("Hal");
    await browser.press("u");
    await hasMarks("gus", /^$/);
    await hasMarks("hal", /^Stays:$/);
  });

  await t.test("Change all leaves another student's conflict", async () => {
    await lab.edit("Mo", "ida", {adds: [comment("Shared", 1)]});
    await lab.edit("Mo", "jon", {adds: [comment("Shared", 1)]});
    await lab.edit("Jo", "jon", {adds: [comment("Jo's own", 1)]});
    await goTo("Ida");
    await browser.press("e words");
    await shows(".composer .controls", /Change all 2/);
    await browser.click(".composer .controls button:nth-last-child(2)");
    await hasMarks("jon", /Shared words/);
    assert.equal((await lab.marksOf("jon")).standings.style.state, "conflict");
  });

  await t.test("a double click takes a deduction once", async () => {
    await goTo("Kim");
    await browser.doubleClick(".deduction");
    await browser.press(`cEnd${keys.enter}`);
    await hasMarks("kim", /^magic:\|End:$/);
  });

  await t.test("an unsaved comment waits with its student", async () => {
    await goTo("Lou");
    await browser.press("cHalf a thought");
    await browser.click("#next");
    await shows("#rows", /Lou.*\s*unsaved/);
    await browser.press("h");
    await lab.opens("Lou");
    await browser.press(", 1");
    await browser.reload();
    await lab.opens("Lou");
    await browser.press(`1 ended${keys.enter}`);
    await hasMarks("lou", /^Half a thought, 11 ended:$/);
  });

  await t.test("a suspended server is reported, and no key is lost meanwhile", async () => {
    await goTo("Mia");
    lab.server.kill("SIGSTOP");
    await browser.press(`1cSlowx${keys.backspace}${keys.enter}s5${keys.enter}lddd`);
    await shows("#trouble", /does not answer.*3 changes not saved/);
    await lab.keepScreenshot("suspended");
    lab.server.kill("SIGCONT");
    await hasMarks("mia", /^magic:\|Slow:\|done:5$/);
    await hasMarks("ned", /^$/);
  });

  await t.test("a tab goes on after a restart, and sends what had failed", async () => {
    await goTo("Oda");
    await lab.endServer("SIGKILL");
    await browser.press(`s2${keys.enter}`);
    await shows("#trouble", /does not answer.*1 change not saved/);
    await lab.startServer();
    await browser.inOtherTab(lab.address, () => shows("#total", /\d/));
    await hasMarks("oda", /^done:2$/);
    await shows("#status", /Saved/);
  });

  await t.test("two tabs mark while the class is graded again", async () => {
    await goTo("Pia");
    let hasEnded = false;
    const regrade = lab.grade("--rerun all --jobs 1").finally(() => (hasEnded = true));
    await until(() => `${hasEnded || fs.existsSync(`${lab.folder}/out/state/unfinished`)}`, /true/);
    await browser.press("2d");
    await browser.inOtherTab(`${lab.address}#${await lab.keyOf("ned")}`, async () => {
      await lab.opens("Ned");
      await browser.press("1d");
      await hasMarks("ned", /done/);
    });
    await regrade;
    await until(() => lab.read("out/results/pia.json") + lab.read("out/results/ned.json"),
      /"score": 4,\s*"max_score": 6[^]*"score": 5.5,\s*"max_score": 6/);
  });

  await t.test("hidden names are hidden in every spelling and place", async () => {
    await lab.edit("Mo", "mei", {adds: [comment("Well done, Mei")]});
    await goTo("Jos");
    await browser.press("acdone");
    await shows("#who", /^Student /);
    await lab.keepScreenshot("hidden");
    const text = await browser.run(() => document.body.textContent);
    assert.doesNotMatch(text, /jos[eé]|garc|20314159|example\.org|mei|chen|ada\b|mock/i);
    assert.match(text, /I will return/);
    await browser.press(`${keys.escape}a`);
  });

  await t.test("a team's marks stay with the sender when it parts", async () => {
    lab.write("team.toml", 'format = 1\n[[team]]\nmembers = ["sue", "wm"]\nsubmission = "wm"\n');
    await lab.grade("--policy team.toml");
    await until(async () => (await lab.get("class/0")).rows.map(({people}) => people.length).join(),
      /2/);
    await lab.edit("Mo", "sue", {adds: [comment("On the team's code")]});
    lab.write("class/wm/main.c", source("me, again", 42));
    await lab.grade("--policy none");
    assert.match(lab.read("out/results/wm.json"), /On the team's code/);
    assert.doesNotMatch(lab.read("out/results/sue.json"), /On the team's code/);
  });

  await t.test("a page whose scripts do not load says so", async () => {
    await browser.block(["*/state.js"]);
    await browser.reload();
    await shows("body", /scripts have not loaded/);
    await browser.block([]);
    await browser.click("body a");
    await shows("#total", /\d/);
  });
});
