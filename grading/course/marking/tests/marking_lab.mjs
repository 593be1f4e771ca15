// A graded class, its marking server, and a browser to mark it with.

import assert from "node:assert/strict";
import {spawn} from "node:child_process";
import {once} from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import {createInterface} from "node:readline";
import {setTimeout as sleep} from "node:timers/promises";

import {keys, startBrowser} from "../../../report/tests/browser.mjs";

const program = path.resolve("build/bin/gradekit");

export const source = (author, answer) => `// By ${author} <img src=x onerror=alert(1)>
#include <stdio.h>
int main(void) {
  printf("%d\\n", ${answer});
}
`;

const assignment = `format = 1
name = "lab"
reference = "reference"
[build]
standard = "c11"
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
`;

/** Waits for a condition. The limit only ends a test that has failed. */
export async function until(look, pattern) {
  let found = await look();
  for (const end = Date.now() + 120000; !pattern.test(found) && Date.now() < end;) {
    await sleep(100);
    found = await look();
  }
  assert.match(found, pattern);
}

/** `files` lie beside the assignment, with the submissions in class/ and a roster in canvas.csv. */
export async function openLab(t, files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gradekit-marking-"));
  const lab = {
    folder,
    write(name, text) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), {recursive: true});
      fs.writeFileSync(path.join(folder, name), text);
    },
    read: (name) => fs.readFileSync(path.join(folder, name), "utf8"),
    async gradekit(line) {
      const child = spawn(program, line.split(" "), {cwd: folder});
      const run = {stdout: "", stderr: ""};
      child.stdout.on("data", (data) => (run.stdout += data));
      child.stderr.on("data", (data) => (run.stderr += data));
      [run.status] = await once(child, "close");
      return run;
    },
    async grade(options = "") {
      const run = await lab.gradekit(
        `grade lab class --out out --roster canvas.csv --allow-unconfined ${options}`.trim());
      assert.equal(run.status, 0, run.stderr);
    },
    async startServer() {
      lab.server =
        spawn(program, ["mark", "out"], {cwd: folder, stdio: ["ignore", "pipe", "inherit"]});
      [lab.address] = await once(createInterface(lab.server.stdout), "line");
    },
    endServer: (signal) => (lab.server.kill(signal) ? once(lab.server, "exit") : []),

    get: async (what) => (await fetch(lab.address + what)).json(),
    keyOf: async (id) => (await lab.get("class/0")).rows.find((row) => row.people[0].id === id).key,
    marksOf: async (id) => (await lab.get(`work/${await lab.keyOf(id)}`)).marks,
    /** As a marker elsewhere, who has seen nothing unless `change` says so. */
    async edit(by, id, change) {
      const key = await lab.keyOf(id);
      const {digest} = await lab.get(`work/${key}`);
      const response = await fetch(`${lab.address}edit`, {
        method: "POST", headers: {"Content-Type": "application/json"},
        body: JSON.stringify({by, key, digest, ...change}),
      });
      assert.equal(response.status, 200, await response.text());
    },
    /** Waits until the server has these marks: "text:points", and "done" for a verdict's text. */
    hasMarks: (id, pattern) => until(async () => (await lab.marksOf(id)).live
      .map(({kind, text, deduction, points}) =>
        `${kind === "verdict" ? "done" : deduction || text}:${points ?? ""}`).join("|"), pattern),

    shows: (selector, pattern) => until(() => lab.browser.run((all) =>
      [...document.querySelectorAll(all)]
        .map((one) => (one.matches("textarea") ? one.value : one.innerText)).join("\n"),
    selector), pattern),
    /** By the search, and until their work has come. */
    async goTo(name) {
      await lab.browser.press(`/${name}${keys.enter}`);
      await lab.opens(name);
    },
    async opens(name) {
      await lab.shows("#who", new RegExp(name));
      await lab.shows("#total", /\d/);
    },
    async signIn(name) {
      await lab.browser.open(lab.address);
      await lab.shows("dialog[open]", /Who is marking/);
      await lab.browser.press(name + keys.enter);
      await lab.shows("header", new RegExp(name));
      await lab.shows("#total", /\d/);
    },
    async keepScreenshot(name) {
      fs.mkdirSync("build/marking-screenshots", {recursive: true});
      fs.writeFileSync(`build/marking-screenshots/${name}.png`, await lab.browser.screenshot());
    },
  };
  t.after(async () => {
    lab.server?.kill("SIGKILL");
    await lab.browser?.close();
    fs.rmSync(folder, {recursive: true});
  });
  const course = {"lab/assignment.toml": assignment, "lab/reference/main.c": source("us", 42)};
  Object.entries({...course, ...files}).forEach(([name, text]) => lab.write(name, text));
  await lab.grade();
  await lab.startServer();
  lab.browser = await startBrowser();
  await lab.browser.emulate(1400);
  return lab;
}
