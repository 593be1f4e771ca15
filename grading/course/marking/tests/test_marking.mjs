import assert from "node:assert/strict";
import {spawn, spawnSync} from "node:child_process";
import {once} from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {createInterface} from "node:readline";
import {test} from "node:test";
import {setTimeout as sleep} from "node:timers/promises";

import {keys, startBrowser} from "../../../report/tests/browser.mjs";

const program = path.resolve("build/bin/gradekit");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gradekit-marking-"));
process.on("exit", () => fs.rmSync(folder, {recursive: true}));

const source = (author, answer) => `// By ${author} <img src=x onerror=alert(1)>
#include <cstdio>
int main() {
  std::printf("%d\\n", ${answer});
}
`;

const files = {
  "lab/assignment.toml": `format = 1
name = "lab"
reference = "reference"
[[check]]
id = "answer"
points = 9
run = [{ output = "42\\n" }]
[[check]]
id = "style"
title = "Style"
points = 6
by_hand = true
deductions = [{ id = "magic", text = "Magic number", points = 0.5, cap = 1 },
              { id = "names", text = "Unclear names", points = 2 }]
`,
  "lab/reference/main.cpp": source("the course", 42),
  "class/ann/main.cpp": source("Ann Mock", 42),
  "class/bob/main.cpp": source("Bob Mock", 41),
  "class/cy/main.cpp": source("Cy Mock", 41),
  "canvas.csv": "Student,ID,SIS User ID,SIS Login ID,Section\n" +
    '"Mock, Ann",1,s1,ann,A\n"Mock, Bob",2,s2,bob,A\n"Mock, Cy",3,s3,cy,A\n',
};

function writeFile(name, text) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true});
  fs.writeFileSync(path.join(folder, name), text);
}

const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
const gradekit = (line) => spawnSync(program, line.split(" "), {cwd: folder, encoding: "utf8"});

function grade() {
  const run = gradekit("grade lab class --out out --roster canvas.csv --allow-unconfined");
  assert.equal(run.status, 0, run.stderr);
}

async function startServer() {
  const child =
    spawn(program, ["mark", "out"], {cwd: folder, stdio: ["ignore", "pipe", "inherit"]});
  process.on("exit", () => child.kill("SIGKILL"));
  const [address] = await once(createInterface(child.stdout), "line");
  const end = (signal) => (child.kill(signal) ? once(child, "exit") : []);
  return {address, end};
}

async function until(look, pattern) {
  for (let tries = 0; tries < 600 && !pattern.test(await look()); ++tries) {
    await sleep(50);
  }
  assert.match(await look(), pattern);
}

test("marking in a browser", async (t) => {
  Object.entries(files).forEach(([name, text]) => writeFile(name, text));
  grade();
  const browser = await startBrowser();
  let server = await startServer();
  t.after(() => Promise.all([browser.close(), server.end("SIGKILL")]));

  const shows = (selector, pattern) => until(() => browser.run((all) =>
    [...document.querySelectorAll(all)].map((one) => one.innerText).join("\n"), selector), pattern);
  const signIn = async (name) => {
    await browser.open(server.address);
    await shows("dialog[open]", /Who is marking/);
    await browser.press(name + keys.enter);
    await shows("#marker", new RegExp(name));
  };
  const compose = async (key, text) => {
    await browser.press(key);
    await shows(".composer", /Save/);
    await browser.press(text);
  };
  await browser.emulate(1400);

  await t.test("a student is marked by keyboard, and comments stay text", async () => {
    assert.match(server.address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
    await signIn("Mo");
    await shows("#who", /Ann/);
    await browser.press("jjjj1112u");
    await shows("#status", /Undone/);
    await compose("c", `<i>Why</i> 42?${keys.enter}`);
    await shows("[data-line='4'] + .margin", /(Magic number[^]*){3}<i>Why<\/i> 42\?/);
    assert.equal(await browser.run(() => document.querySelectorAll("main :is(i, img)").length), 0);
    await browser.press("d");
    await shows("#who", /Bob/);
    await shows("#progress-text", /1 of 3 marked/);
    assert.deepEqual(await browser.log(), []);
  });

  await t.test("a killed server loses nothing, and the page says that it is gone", async () => {
    await server.end("SIGKILL");
    await compose("c", `Too late${keys.enter}`);
    await shows("#trouble", /The server does not answer/);
    await shows(".composer", /Save/);
    assert.equal(await browser.run(() => document.querySelector("textarea").value), "Too late");
    await browser.click(".composer .controls button");
    server = await startServer();
    await signIn("Jo");
    await shows("#who", /Bob/);
    await browser.press("h");
    await shows("#total", /^14 \/ 15/);
    await shows(".note", /<i>Why<\/i> 42\? Style · Mo/);
    assert.equal(gradekit("export out --to canvas --out -").status, 2);
  });

  await t.test("a click, a comment used again, and one for a whole group", async () => {
    await browser.press("n");
    await shows("#who", /Bob/);
    await browser.click("[data-line='3']");
    await shows(".suggestions", /Magic number[^]*Unclear names[^]*Why/);
    await browser.press(`why${keys.down}${keys.enter}`);
    await shows("[data-line='3'] + .margin", /Why<\/i> 42/);
    await compose("g", `One too few.${keys.enter}`);
    await shows("#general", /One too few/);
    await browser.press("2d");
    await shows("#who", /Cy/);
    await shows("#general", /One too few/);
  });

  await t.test("names can be hidden, in the code too", async () => {
    await browser.press("a");
    await shows("#who", /^Student /);
    assert.doesNotMatch(await browser.run(() => document.body.innerText), /Mock|Cy|Bob/);
    await browser.press("a");
  });

  await t.test("another marker's unseen score is a conflict to settle", async () => {
    await browser.press("1");
    await shows(".note", /Magic number/);
    const key = await browser.run(() => location.hash.slice(1));
    const {digest} = await (await fetch(`${server.address}work/${key}`)).json();
    const adds = [{kind: "verdict", check: "style", points: 3}];
    await fetch(`${server.address}edit`,
      {method: "POST", headers: {"Content-Type": "application/json"},
      body: JSON.stringify({by: "Mo", key, digest, adds})});
    await shows(".check", /conflict[^]*Keep Mo's 3[^]*Keep Jo's marks/);
    fs.mkdirSync("build/marking-screenshots", {recursive: true});
    for (const [width, scheme] of [[390, "light"], [900, "dark"], [1400, "light"]]) {
      await browser.emulate(width, scheme);
      assert.equal(await browser.run(() => document.body.scrollWidth), width);
      fs.writeFileSync(`build/marking-screenshots/${width}.png`, await browser.screenshot());
    }
    await browser.click(".check .controls button:last-child");
    await shows("#progress-text", /3 of 3 marked/);
  });

  await t.test("the grades follow with no further run, and are exported", async () => {
    await until(() => read("out/grades.csv"), /\nann,14,15,.*\nbob,4,15,.*\ncy,5.5,15,/);
    assert.match(gradekit("export out --to canvas --out -").stdout,
      /,ann,A,14\n.*,bob,A,4\n.*,cy,A,5.5\n/);
    assert.equal(gradekit("export out --to feedback").status, 0);
    assert.match(read("out/export/feedback/cy.html"), /One too few/);
  });

  await t.test("a resubmission that is graded meanwhile asks for another look", async () => {
    fs.appendFileSync(path.join(folder, "class/cy/main.cpp"), "// Once more\n");
    grade();
    await shows("#files", /Once more/);
    await shows(".check", /look again/);
    await browser.press("d");
    await shows("#progress-text", /3 of 3 marked/);
    assert.deepEqual(await server.end("SIGINT"), [0, null]);
    assert.doesNotMatch(read("out/grades.csv"), /pending/);
  });
});
