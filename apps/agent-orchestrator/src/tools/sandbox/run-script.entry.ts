// A worker for one script. QuickJS's own interrupt misses long built-ins, so the host ends the whole thread.
import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSHandle, RELEASE_SYNC } from 'quickjs-emscripten';
import { PRELUDE } from './prelude.ts';
import { type FromScript, LIMITS, type Script, SCRIPT_NAME, type ToScript } from './protocol.ts';

declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer } };

const PAGES_PER_MB = 16;
const MAX_WAITING = 10_000;

const port = parentPort as NonNullable<typeof parentPort>;
const given = once(port, 'message') as Promise<[Script]>;
// `setMemoryLimit` does not count typed arrays. A cap on the WebAssembly memory counts everything.
const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: LIMITS.memoryMb * PAGES_PER_MB });
const vm = (await newQuickJSWASMModuleFromVariant(newVariant(RELEASE_SYNC, { wasmMemory }))).newContext();
vm.runtime.setMaxStackSize(256 * 1024);
const [script] = await given;

let calls = 0;
let awaited = 0;
let outputBytes = 0;
let returned = false;
const valueBytes = new Map<string, number>();

const send = (message: FromScript): void => port.postMessage(message);

/** Sleeps until the host ends the thread, so that the script cannot catch its own end and go on. */
function end(code?: string, message = '', stack?: string): never {
  send({ type: 'end', error: code ? { code, message, stack } : undefined });
  for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

function fail(message: string, stack?: string): never {
  // With no memory left even for an error, QuickJS throws null.
  const isFull = wasmMemory.buffer.byteLength > LIMITS.memoryMb * 0.8 * 2 ** 20;
  if (
    /out of memory|string too long/.test(message) ||
    (isFull && /^(null|)$|out of bounds|ever settle/.test(message))
  ) {
    end('memory_limit', `The code needed over ${LIMITS.memoryMb} MB of memory. Keep less at a time.`);
  }
  end('code_error', message.slice(0, 2_000), stack?.slice(0, 2_000));
}

function countOutput(bytes: number): void {
  outputBytes += bytes;
  if (outputBytes > LIMITS.outputBytes)
    end('output_limit', `The code gave over ${LIMITS.outputBytes / 1024} KB of output. Return a summary.`);
}

function host(type = '', first = '', second = '', id = ''): boolean {
  if (first.length + second.length > LIMITS.inputLength && (type === 'call' || type === 'equals')) {
    end('too_large', `A call's input was over ${LIMITS.inputLength} characters. Split it.`);
  }
  if (type === 'draw' && Buffer.byteLength(second) > LIMITS.canvasBytes)
    end(
      'too_large',
      `The canvas takes over ${LIMITS.canvasBytes} bytes as a blueprint. Commit it in parts, or draw shapes.`,
    );
  if (type === 'call' || type === 'draw') {
    if (++calls > LIMITS.toolCalls)
      end('call_limit', `The code made over ${LIMITS.toolCalls} tool calls. Do more in each, as fill does.`);
    awaited++;
    send({ type: 'call', id: Number(id), tool: first, json: second });
  } else if (type === 'sleep') {
    if (awaited >= MAX_WAITING) end('call_limit', `The code has over ${MAX_WAITING} sleeps under way. Await each one.`);
    awaited++;
    setTimeout(
      () => settle({ id: Number(id), json: '{}' }),
      Math.min(Math.max(Number(first) || 0, 0), 2 * LIMITS.seconds * 1000),
    );
  } else if (type === 'log') {
    countOutput(Buffer.byteLength(first));
    send({ type, line: JSON.parse(first) as string });
  } else if (type === 'put') {
    const bytes = Buffer.byteLength(first + second);
    countOutput(bytes - (valueBytes.get(first) ?? 0));
    valueBytes.set(first, bytes);
    send({ type, name: first, json: second });
  } else if (type === 'equals') {
    Atomics.store(script.verdict, 0, 0);
    send({ type, tag: first, text: JSON.parse(second) as string });
    Atomics.wait(script.verdict, 0, 0);
    return Atomics.load(script.verdict, 0) === 1;
  } else if (type === 'returned') returned = true;
  else fail(first, second);
  return false;
}

/** Enters the script, and runs it until it can only wait. Calls that it did not await still finish before it ends. */
function advance(enter: () => { unwrap(): unknown }): void {
  try {
    enter().unwrap();
    vm.runtime.executePendingJobs().unwrap();
  } catch (error) {
    fail((error as Error).message);
  }
  if (awaited > 0) return;
  if (returned) end();
  fail('The code awaits a promise that nothing will ever settle.');
}

const hostFunction = vm.newFunction('host', (...values: QuickJSHandle[]) =>
  host(...values.map((value) => vm.getString(value))) ? vm.true : vm.false,
);
const scope = vm
  .callFunction(
    vm.evalCode(PRELUDE, 'prelude.js').unwrap(),
    vm.undefined,
    hostFunction,
    vm.newString(JSON.stringify(script.tools)),
    vm.newString(script.args),
  )
  .unwrap();

function settle({ id, json }: ToScript): void {
  awaited--;
  advance(() => vm.newString(json).consume((text) => vm.callMethod(scope, 'settle', [vm.newNumber(id), text])));
}

port.on('message', settle);
advance(() =>
  vm.callMethod(scope, 'start', [vm.evalCode(script.javascript, SCRIPT_NAME, { type: 'global' }).unwrap()]),
);
