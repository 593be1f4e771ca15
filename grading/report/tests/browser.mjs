// Chromium, driven through chromedriver's WebDriver interface on the loopback address.

import {spawn} from "node:child_process";
import {pathToFileURL} from "node:url";

export const keys =
  {backspace: "\uE003", tab: "\uE004", enter: "\uE007", escape: "\uE00C", down: "\uE015"};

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
    /** The clicks are numbered outright, since their timing would not make them a pair under load. */
    doubleClick: async (selector) => {
      const script = "return document.querySelector(arguments[0]).getBoundingClientRect()";
      const {x, y, width, height} = await send("/execute/sync", {script, args: [selector]});
      for (const clickCount of [1, 2]) {
        for (const type of ["mousePressed", "mouseReleased"]) {
          await devtools("Input.dispatchMouseEvent",
            {type, x: x + width / 2, y: y + height / 2, button: "left", clickCount});
        }
      }
    },
    /** Opens the address in a new tab for as long as `work` takes. */
    inOtherTab: async (url, work) => {
      const own = await send("/window");
      await send("/window", {handle: (await send("/window/new", {type: "tab"})).handle});
      try {
        await send("/url", {url});
        await work();
      } finally {
        await send("/window", undefined, "DELETE");
        await send("/window", {handle: own});
      }
    },
    /** Makes requests for these patterns fail. */
    block: async (urls) => {
      await devtools("Network.enable", {});
      await devtools("Network.setBlockedURLs", {urls});
    },
    reload: () => send("/refresh", {}),
    back: () => send("/back", {}),
    /** Runs a function in the page, and returns its value. */
    run: (code, ...args) => send("/execute/sync", {script: `return (${code})(...arguments)`, args}),
    press: (text) => {
      const actions = [...text].flatMap((value) => [{type: "keyDown", value}, {type: "keyUp", value}]);
      return send("/actions", {actions: [{type: "key", id: "keyboard", actions}]});
    },
    /** What the page has logged since the last call: script errors and blocked requests. */
    log: () => send("/se/log", {type: "browser"}),
    emulate: async (width, scheme = "light", media = "") => {
      await devtools("Emulation.setDeviceMetricsOverride",
        {width, height: 800, deviceScaleFactor: 1, mobile: width < 500});
      await devtools("Emulation.setEmulatedMedia",
        {media, features: [{name: "prefers-color-scheme", value: scheme}]});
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
