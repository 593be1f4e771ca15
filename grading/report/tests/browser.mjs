// Chromium, driven through chromedriver's WebDriver interface on the loopback address.

import {spawn} from "node:child_process";
import {pathToFileURL} from "node:url";

export const keys = {tab: "\uE004", enter: "\uE007", down: "\uE015"};

function portOf(driver) {
  return new Promise((resolve, reject) => {
    let output = "";
    driver.on("error", reject);
    driver.on("exit", () => reject(new Error(`chromedriver ended: ${output}`)));
    driver.stdout.on("data", (data) => {
      output += data;
      const found = /successfully on port (\d+)\./.exec(output);
      if (found) {
        resolve(found[1]);
      }
    });
  });
}

export async function startBrowser() {
  const driver = spawn("chromedriver", ["--port=0"], {stdio: ["ignore", "pipe", "ignore"]});
  process.on("exit", () => driver.kill());
  let address = `http://127.0.0.1:${await portOf(driver)}/session`;
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(address + path, {method, body: JSON.stringify(body)});
    const {value} = await response.json();
    if (!response.ok) {
      throw new Error(`${path}: ${value.message}`);
    }
    return value;
  };

  const args = ["--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-quic",
    "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  if (process.getuid() === 0) {
    args.push("--no-sandbox");
  }
  const alwaysMatch = {"goog:chromeOptions": {args}, "goog:loggingPrefs": {browser: "ALL"}};
  address += `/${(await send("", {capabilities: {alwaysMatch}})).sessionId}`;
  const devtools = (cmd, params) => send("/goog/cdp/execute", {cmd, params});

  return {
    /** A file, or an address. */
    open: (page) => send("/url", {url: page.startsWith("http:") ? page : pathToFileURL(page).href}),
    click: async (selector) => {
      const found = await send("/element", {using: "css selector", value: selector});
      await send(`/element/${Object.values(found)[0]}/click`, {});
    },
    back: () => send("/back", {}),
    /** Runs a function in the page, and returns its value. */
    run: (code, ...args) => send("/execute/sync", {script: `return (${code})(...arguments)`, args}),
    press: (text) => {
      const actions = [...text].flatMap((value) => [{type: "keyDown", value}, {type: "keyUp", value}]);
      return send("/actions", {actions: [{type: "key", id: "keyboard", actions}]});
    },
    /** What the page has logged since the last call: script errors and blocked requests. */
    log: () => send("/se/log", {type: "browser"}),
    emulate: async (width, scheme = "light") => {
      await devtools("Emulation.setDeviceMetricsOverride",
        {width, height: 800, deviceScaleFactor: 1, mobile: width < 500});
      await devtools("Emulation.setEmulatedMedia",
        {features: [{name: "prefers-color-scheme", value: scheme}]});
    },
    screenshot: async () => {
      const {width, height} = (await devtools("Page.getLayoutMetrics", {})).cssContentSize;
      const clip = {x: 0, y: 0, width, height: Math.min(height, 2400), scale: 1};
      const {data} = await devtools("Page.captureScreenshot", {clip, captureBeyondViewport: true});
      return Buffer.from(data, "base64");
    },
    print: async () => Buffer.from(await send("/print", {}), "base64"),
    close: async () => {
      await send("", undefined, "DELETE");
      driver.kill();
    },
  };
}
