import type { MessagePort } from 'node:worker_threads';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  RELEASE_SYNC,
} from 'quickjs-emscripten';
import { PRELUDE } from './prelude.ts';
import { type FromScript, LIMITS, type Script, SCRIPT_NAME, type ToScript } from './protocol.ts';

type Memory = { buffer: ArrayBuffer };
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => Memory };

const PAGES_PER_MB = 16;
const MAX_WAITING = 10_000;

/** One script's QuickJS, inside its worker. */
export class Machine {
  private script!: Script;
  private scope!: QuickJSHandle;
  private finish = (): void => undefined;
  private calls = 0;
  private awaited = 0;
  private outputBytes = 0;
  private returned = false;
  private readonly valueBytes = new Map<string, number>();
  private readonly prelude: QuickJSHandle;

  private constructor(
    private readonly port: MessagePort,
    private readonly vm: QuickJSContext,
    private readonly memory: Memory,
  ) {
    vm.runtime.setMaxStackSize(256 * 1024);
    this.prelude = vm.evalCode(PRELUDE, 'prelude.js').unwrap();
  }

  static async create(port: MessagePort): Promise<Machine> {
    // `setMemoryLimit` does not count typed arrays. A cap on the WebAssembly memory counts everything.
    const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: LIMITS.memoryMb * PAGES_PER_MB });
    const module = await newQuickJSWASMModuleFromVariant(newVariant(RELEASE_SYNC, { wasmMemory }));
    return new Machine(port, module.newContext(), wasmMemory);
  }

  /** Resolves only if the script ends well, with nothing under way. */
  async run(script: Script): Promise<void> {
    const { vm, port } = this;
    const finished = new Promise<void>((resolve) => (this.finish = resolve));
    const host = vm.newFunction('host', (...values: QuickJSHandle[]) =>
      this.host(...values.map((value) => vm.getString(value))) ? vm.true : vm.false,
    );
    this.script = script;
    const given = [JSON.stringify(script.tools), script.globals].map((json) => vm.newString(json));
    this.scope = vm.callFunction(this.prelude, vm.undefined, host, ...given).unwrap();
    port.on('message', this.settle);
    this.advance(() =>
      vm.callMethod(this.scope, 'start', [vm.evalCode(script.javascript, SCRIPT_NAME, { type: 'global' }).unwrap()]),
    );
    await finished;
    port.off('message', this.settle);
  }

  private send(message: FromScript): void {
    this.port.postMessage(message);
  }

  /** Sleeps until the host ends the thread, so that the script cannot catch its own end and go on. */
  private abort(code: string, message: string, stack?: string): never {
    this.send({ type: 'end', error: { code, message, stack } });
    for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }

  private fail(message: string, stack?: string): never {
    // With no memory left even for an error, QuickJS throws null.
    const isFull = this.memory.buffer.byteLength > LIMITS.memoryMb * 0.8 * 2 ** 20;
    if (
      /out of memory|string too long/.test(message) ||
      (isFull && /^(null|)$|out of bounds|ever settle/.test(message))
    ) {
      this.abort('memory_limit', `The code needed over ${LIMITS.memoryMb} MB of memory. Keep less at a time.`);
    }
    this.abort('code_error', message.slice(0, 2_000), stack?.slice(0, 2_000));
  }

  private countOutput(bytes: number): void {
    this.outputBytes += bytes;
    if (this.outputBytes > LIMITS.outputBytes)
      this.abort('output_limit', `The code gave over ${LIMITS.outputBytes / 1024} KB of output. Return a summary.`);
  }

  private host(type = '', first = '', second = '', id = ''): boolean {
    const { limits, verdict } = this.script;
    if (first.length + second.length > LIMITS.inputLength && (type === 'call' || type === 'equals')) {
      this.abort('too_large', `A call's input was over ${LIMITS.inputLength} characters. Split it.`);
    }
    if (type === 'draw' && Buffer.byteLength(second) > LIMITS.canvasBytes)
      this.abort(
        'too_large',
        `The canvas takes over ${LIMITS.canvasBytes} bytes as a blueprint. Commit it in parts, or draw shapes.`,
      );
    if (type === 'call' || type === 'draw') {
      if (++this.calls > limits.toolCalls)
        this.abort('call_limit', `The code made over ${limits.toolCalls} tool calls. Do more in each, as fill does.`);
      this.awaited++;
      this.send({ type: 'call', id: Number(id), tool: first, json: second });
    } else if (type === 'sleep') {
      if (this.awaited >= MAX_WAITING)
        this.abort('call_limit', `The code has over ${MAX_WAITING} sleeps under way. Await each one.`);
      this.awaited++;
      setTimeout(
        () => this.settle({ id: Number(id), json: '{}' }),
        Math.min(Math.max(Number(first) || 0, 0), 2 * LIMITS.seconds * 1000),
      );
    } else if (type === 'log') {
      this.countOutput(Buffer.byteLength(first));
      this.send({ type, line: JSON.parse(first) as string });
    } else if (type === 'put') {
      const bytes = Buffer.byteLength(first + second);
      this.countOutput(bytes - (this.valueBytes.get(first) ?? 0));
      this.valueBytes.set(first, bytes);
      this.send({ type, name: first, json: second });
    } else if (type === 'equals') {
      Atomics.store(verdict, 0, 0);
      this.send({ type, tag: first, text: JSON.parse(second) as string });
      Atomics.wait(verdict, 0, 0);
      return Atomics.load(verdict, 0) === 1;
    } else if (type === 'returned') this.returned = true;
    else this.fail(first, second);
    return false;
  }

  private readonly settle = ({ id, json }: ToScript): void => {
    const { vm } = this;
    this.awaited--;
    this.advance(() =>
      vm.newString(json).consume((text) => vm.callMethod(this.scope, 'settle', [vm.newNumber(id), text])),
    );
  };

  /** Enters the script, and runs it until it can only wait. Calls that it did not await still finish before it ends. */
  private advance(enter: () => { unwrap(): unknown }): void {
    const { vm, script } = this;
    let state = '';
    try {
      enter().unwrap();
      vm.runtime.executePendingJobs().unwrap();
      // A getter in the state may make a call, so the count is read afterwards.
      if (this.returned && this.awaited === 0) state = vm.getString(vm.callMethod(this.scope, 'state').unwrap());
    } catch (error) {
      this.fail((error as Error).message);
    }
    if (this.awaited > 0) return;
    if (!this.returned) this.fail('The code awaits a promise that nothing will ever settle.');
    const { stateBytes = Infinity } = script.limits;
    if (Buffer.byteLength(state) > stateBytes)
      this.abort(
        'too_large',
        `The state grew over ${stateBytes / 1024} KB, and was not saved. Delete what is old from it.`,
      );
    this.send({ type: 'end', state });
    this.finish();
  }
}
