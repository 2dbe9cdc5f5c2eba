import { CANVAS } from './canvas.ts';

/**
 * Runs inside QuickJS before the script, and builds its whole scope from one function of the host. Only strings cross,
 * as JSON where they may hold a NUL.
 * It gives back `start(main)`, `settle(id, json)` for the outcome of a call, and `state()`.
 */
export const PRELUDE = `(function (host, toolNames, globals) {
  const { parse, stringify } = JSON;
  const waiting = new Map();
  let lastId = 0;

  const request = (type, name, text) =>
    new Promise((resolve, reject) => {
      // Made here, so that its stack has the line of the call.
      waiting.set(++lastId, { resolve, reject, error: new Error() });
      host(type, name, text, String(lastId));
    });
  const plain = (key, value) =>
    typeof value === 'bigint' || value instanceof Error ? String(value)
    : value instanceof Set ? [...value]
    : value instanceof Map ? Object.fromEntries(value)
    : value;
  const toJson = (value) => stringify(value, plain) ?? 'null';
  const show = (value) => (typeof value === 'object' && !(value instanceof Error) ? toJson(value) : String(value));
  const log = (...values) => void host('log', stringify(values.map(show).join(' ')));

  globalThis.tools = Object.fromEntries(
    parse(toolNames).map((name) => [name, (input) => request('call', name, toJson(input ?? {}))]),
  );
  const { canvas, isPending } = ${CANVAS}((input) => request('draw', 'build_structure', toJson(input)));
  globalThis.canvas = canvas;
  const given = parse(globals);
  Object.assign(globalThis, given);
  globalThis.sleep = (milliseconds) => request('sleep', String(milliseconds), '');
  globalThis.output = { put: (name, value) => void host('put', String(name), toJson(value)) };
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };
  globalThis.texts = { equals: (tag, text) => typeof tag === 'string' && host('equals', tag, stringify(String(text))) };

  return {
    start(main) {
      (async () => {
        const value = await main();
        if (isPending()) host('put', 'canvas', toJson(await canvas.commit()));
        if (value !== undefined) host('put', 'return', toJson(value));
      })().then(
        () => host('returned'),
        (error) => host('threw', error instanceof Error ? String(error) : show(error), String(error?.stack ?? '')),
      );
    },
    state: () => toJson(given.state),
    settle(id, json) {
      const { resolve, reject, error } = waiting.get(Number(id));
      const outcome = parse(json);
      waiting.delete(Number(id));
      if (outcome.error) reject(Object.assign(error, outcome.error, { name: outcome.error.code }));
      else resolve(outcome.result);
    },
  };
})`;
