// Drives `earsim debug --dap` with the client that VS Code's own adapters are tested with.
// Usage: node dap_client.js PATH_OF_EARSIM
const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { DebugClient } = require("../../../.ci/node_modules/@vscode/debugadapter-testsupport");
const { spawn } = require("node:child_process");

const firmware = path.join(__dirname, "firmware");
const source = { path: path.join(firmware, "main.asm") };
const CFX = { threadId: 1 };
const HEAR = { threadId: 2 };

/** The client's own start() passes an adapter only one argument. */
class Editor extends DebugClient {
  constructor() {
    super("", "", "earsim");
    this.defaultTimeout = 60000;
    this.adapter = spawn(process.argv[2], ["debug", "--dap"]);
    this.connect(this.adapter.stdout, this.adapter.stdin);
  }

  /** Launches, and waits at reset. @param {object} options */
  async open(options = {}) {
    const launch = { firmware, stopOnEntry: true, ...options };
    const entry = this.waitForEvent("stopped");
    await Promise.all([this.configurationSequence(), this.launch(launch)]);
    assert.equal((await entry).body.reason, "entry");
  }

  /** Sends a request that runs the chip, and tells where it stopped.
   * @param {string} command @param {object} thread */
  async move(command, thread = CFX) {
    const [event] = await Promise.all([this.waitForEvent("stopped"), this.send(command, thread)]);
    const stack = await this.stackTraceRequest({ threadId: event.body.threadId });
    const frames = stack.body.stackFrames;
    return { ...event.body, frames, line: frames[0].line };
  }

  /** @param {number} variablesReference @param {string} name */
  async child(variablesReference, name) {
    const { variables } = (await this.variablesRequest({ variablesReference })).body;
    return variables.find((each) => each.name === name) ?? assert.fail(`no ${name}`);
  }

  /** @param {string} scope @param {string} name */
  async variable(scope, name) {
    const { scopes } = (await this.scopesRequest({ frameId: 0 })).body;
    return this.child(scopes.find((each) => each.name === scope)?.variablesReference ?? 0, name);
  }

  /** @param {string} expression */
  async value(expression, context = "watch") {
    return (await this.evaluateRequest({ expression, context })).body.result;
  }
}

/** @param {string} name @param {(editor: Editor) => Promise<unknown>} body */
function session(name, body) {
  test(name, { timeout: 120000 }, async () => {
    const editor = new Editor();
    const exit = new Promise((resolve) => editor.adapter.on("exit", resolve));
    try {
      await body(editor);
      await editor.disconnectRequest();
      assert.equal(await exit, 0);
    } finally {
      editor.adapter.kill();
    }
  });
}

session("a line breakpoint is hit, then steps go both ways", async (editor) => {
  await editor.hitBreakpoint({ firmware }, { ...source, line: 41 });
  const inside = await editor.move("stepIn");
  assert.deepEqual(
    inside.frames.map((/** @type {{line: number}} */ frame) => frame.line),
    [48, 41, 31],
  );
  assert.equal((await editor.move("stepOut")).line, 42);
  assert.equal((await editor.move("stepBack")).line, 53);
  assert.equal((await editor.move("reverseContinue")).line, 41);
  assert.match(await editor.value("count"), /^0x000000/);
  assert.equal((await editor.move("next")).line, 42);
  assert.match(await editor.value("count"), /^0x000001/);
});

session("breakpoints move to code, or say why they cannot be set", async (editor) => {
  await editor.open();
  const breakpoints = [{ line: 38, condition: "count == 5" }, { line: 999 }];
  const [moved, refused] = (await editor.setBreakpointsRequest({ source, breakpoints })).body
    .breakpoints;
  assert.deepEqual([moved.verified, moved.line, refused.verified], [true, 40, false]);
  const stop = await editor.move("continue");
  assert.deepEqual([stop.line, stop.hitBreakpointIds], [40, [moved.id]]);
  assert.equal(await editor.value("$frame"), "5");

  await editor.setBreakpointsRequest({ source, breakpoints: [] });
  const [exited] = await Promise.all([
    editor.waitForEvent("exited"),
    editor.waitForEvent("terminated"),
    editor.continueRequest(CFX),
  ]);
  assert.equal(exited.body.exitCode, 0);
});

session("a chain stops on HEAR's thread, with the chip's state", async (editor) => {
  await editor.open();
  await editor.setFunctionBreakpointsRequest({ breakpoints: [{ name: "chain fetch" }] });
  const stop = await editor.move("continue");
  assert.deepEqual([stop.reason, stop.threadId, stop.line], ["function breakpoint", 2, 17]);
  assert.equal((await editor.variable("HEAR", "output")).value, "block");
  assert.match((await editor.variable("FIFOs", "FIFO0")).value, /^16 of 32/);
  assert.match((await editor.variable("Registers", "r4")).value, /gains\+1/);
  const gains = await editor.variable("Memory", "gains");
  assert.match((await editor.child(gains.variablesReference, "gains+1")).value, /-0.25 \(Q15\)/);
  const parameter = { variablesReference: 4, name: "count" };
  assert.equal((await editor.dataBreakpointInfoRequest(parameter)).body.dataId, null);
  assert.match(await editor.value("hear", "repl"), /copy/);
  assert.equal((await editor.move("next", HEAR)).line, 18);
  assert.equal((await editor.move("stepBack", HEAR)).line, 17);
});

session("a data breakpoint is found forward and in reverse", async (editor) => {
  await editor.open();
  const { dataId } = (await editor.dataBreakpointInfoRequest({ name: "count" })).body;
  assert.ok(dataId);
  assert.equal((await editor.dataBreakpointInfoRequest({ name: "a0" })).body.dataId, null);
  await editor.setDataBreakpointsRequest({ breakpoints: [{ dataId }] });
  await editor.move("continue");
  assert.equal((await editor.move("continue")).reason, "data breakpoint");
  assert.match(await editor.value("count"), /^0x000002/);
  await editor.move("reverseContinue");
  assert.match(await editor.value("count"), /^0x000001/);
});

session("a fault stops as an exception, and then ends the run", async (editor) => {
  await editor.open({ set: { "firmware.fault_frame": 2 } });
  const stop = await editor.move("continue");
  assert.deepEqual([stop.reason, stop.line], ["exception", 54]);
  assert.match(stop.text, /reti ends a call/);
  const [exited] = await Promise.all([editor.waitForEvent("exited"), editor.continueRequest(CFX)]);
  assert.equal(exited.body.exitCode, 1);
});

session("a running chip takes a pause or a breakpoint; built-in source is served", async (editor) => {
  await editor.open({ firmware: "fir", set: { clock: "20.48 MHz", "firmware.taps": 256 } });
  const [stop] = await Promise.all([editor.move("continue"), editor.pauseRequest(CFX)]);
  assert.equal(stop.reason, "pause");
  const [hit] = await Promise.all([
    editor.move("continue"),
    editor.setFunctionBreakpointsRequest({ breakpoints: [{ name: "filter" }] }),
  ]);
  const [top] = hit.frames;
  const text = await editor.sourceRequest({ sourceReference: top.source.sourceReference });
  assert.match(text.body.content.split("\n")[top.line - 1], /loop #HOP/);
});

session("a folder behind a link keeps the editor's paths", async (editor) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "earsim-"));
  try {
    const link = path.join(folder, "it's <é>");
    fs.symlinkSync(firmware, link);
    await editor.open({ firmware: link });
    await editor.setBreakpointsRequest({ source, breakpoints: [{ line: 41 }] });
    const stop = await editor.move("continue");
    assert.deepEqual([stop.line, stop.frames[0].source.path], [41, path.join(link, "main.asm")]);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
});

session("bad requests are refused, and the session goes on", async (editor) => {
  await assert.rejects(editor.stackTraceRequest(CFX), /no firmware/);
  await assert.rejects(editor.send("launch", { firmware: 3 }), /must be a string/);
  await assert.rejects(editor.send("launch", { audio: "-" }), /give a file/);
  await assert.rejects(editor.send("launch", { set: { clok: 1 } }), /did you mean 'clock'/);
  await editor.open();
  await assert.rejects(editor.send("attach", {}), /no request 'attach'/);
  await assert.rejects(editor.send("setBreakpoints", {}), /bad arguments/);
  await assert.rejects(editor.send("stepIn", { threadId: 9 }), /threads are/);
  await assert.rejects(editor.variablesRequest({ variablesReference: 999 }), /no such variable/);
  await assert.rejects(editor.value("cuont"), /did you mean 'count'/);
  assert.equal((await editor.move("stepIn")).line, 23);
});
