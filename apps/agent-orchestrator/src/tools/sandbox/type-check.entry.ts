// A worker: the compiler takes 130 MB, and a devious type can keep it busy for minutes.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parentPort } from 'node:worker_threads';
import ts from 'typescript';
import type { Compiled, CompileRequest } from './protocol.ts';

const MAX_ERRORS = 10;

const options: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  lib: ['lib.es2023.d.ts'],
  types: [],
  strict: true,
  useUnknownInCatchVariables: false,
  skipLibCheck: true,
  sourceMap: true,
};

// Models write scripts much as they would JavaScript, so a missing annotation is no error. Turning `noImplicitAny` off
// would not do: `const list = []` would then be a `never[]`.
const isImplicitAny = ({ code }: ts.Diagnostic): boolean => code >= 7005 && code <= 7057;

/** Awaits each top-level statement, so that an error in a bare `main();` is not lost. */
const awaitStatements: ts.TransformerFactory<ts.SourceFile> = (context) => (file) => {
  const inBody = (node: ts.Node): ts.Node =>
    ts.isExpressionStatement(node) && ts.isCallExpression(node.expression)
      ? ts.factory.updateExpressionStatement(node, ts.factory.createAwaitExpression(node.expression))
      : node;
  const toBody = (node: ts.Node): ts.Node => ts.visitEachChild(node, ts.isBlock(node) ? inBody : toBody, context);
  return toBody(file) as ts.SourceFile;
};

const libFolder = dirname(ts.getDefaultLibFilePath(options));
const libFiles = new Map<string, ts.SourceFile>();

function libFile(path: string): ts.SourceFile | undefined {
  const name = /^\/(lib\.[\w.]+\.d\.ts)$/.exec(path)?.[1];
  if (!name) return undefined;
  if (!libFiles.has(path)) {
    libFiles.set(path, ts.createSourceFile(path, readFileSync(join(libFolder, name), 'utf8'), ts.ScriptTarget.ES2022));
  }
  return libFiles.get(path);
}

function describe({ file, start = 0, messageText }: ts.Diagnostic): string {
  const line = (file?.getLineAndCharacterOfPosition(start).line ?? 0) + 1;
  return `line ${line}: ${ts.flattenDiagnosticMessageText(messageText, ' ').slice(0, 600)}`;
}

function compile({ code, declarations }: CompileRequest): Compiled {
  // The wrapper shares the first line, so that line numbers are the caller's.
  const sources = new Map([
    ['/script.ts', `(async function () { ${code}\n})`],
    ['/scope.d.ts', declarations],
  ]);
  const emitted = { javascript: '', sourceMap: '' };
  // This host knows no other file, so no import or reference can read one.
  const program = ts.createProgram([...sources.keys()], options, {
    getSourceFile: (path, version) => {
      const text = sources.get(path);
      return text === undefined ? libFile(path) : ts.createSourceFile(path, text, version);
    },
    writeFile: (path, text) => void (emitted[path.endsWith('.map') ? 'sourceMap' : 'javascript'] = text),
    getDefaultLibFileName: () => '/lib.d.ts',
    getDefaultLibLocation: () => '/',
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (path) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    fileExists: () => false,
    readFile: () => undefined,
  });
  const script = program.getSourceFile('/script.ts');
  const syntax = program.getSyntacticDiagnostics(script);
  const errors =
    syntax.length > 0 ? syntax : program.getSemanticDiagnostics(script).filter((error) => !isImplicitAny(error));
  if (errors.length > 0) return { errors: errors.slice(0, MAX_ERRORS).map(describe) };
  program.emit(script, undefined, undefined, false, { before: [awaitStatements] });
  return emitted;
}

parentPort?.on('message', (request: CompileRequest) => parentPort?.postMessage(compile(request)));
