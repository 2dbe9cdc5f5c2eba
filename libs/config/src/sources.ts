import { isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, visit, type YAMLError } from 'yaml';
import { accepts, childShape, itemShape, nearestKey, readScalar, settingsShape, type Shape } from './shape.ts';

type Section = Record<string, unknown>;

const ENV_PREFIX = 'LODEWRIGHT_';
const MAX_VALUES = 100_000;

const variableFor = (path: string[]): string => ENV_PREFIX + path.join('__').replaceAll('-', '_').toUpperCase();
const isSection = (value: unknown): value is Section => typeof value === 'object' && !!value && !Array.isArray(value);

const BACKSLASH = "in double quotes a backslash starts an escape. Use single quotes, as in 'C:\\Users\\me'.";
/** As web pages and chat programs put in place of a space, where YAML needs a plain one. */
const ODD_SPACE = /^(?: *|[ -]*-|[ -]*[\w-]+:)[\u00a0\u2000-\u200b\u202f\u3000]/gm;

function explainSyntax(error: YAMLError): string {
  if (error.code === 'BAD_DQ_ESCAPE') return BACKSLASH;
  if (error.code === 'TAB_AS_INDENT') return 'this line is indented with a tab. YAML allows only spaces there.';
  if (error.code === 'DUPLICATE_KEY') return 'this key appears twice in its section. Keep one.';
  if (error.code === 'MULTIPLE_DOCS') return 'a second YAML document starts here. Remove the "---" line.';
  return `this is not valid YAML (${error.code.toLowerCase().replaceAll('_', ' ')}). Check the indentation, and put quotes round a value that has special characters.`;
}

const validKeys = (section: Shape): string[] => Object.keys(section.properties ?? {});

function explainUnknownKey(section: Shape, path: string[], written: string): string {
  // YAML reads `password:hunter2` as one key, so all that follows the first word may be a secret.
  const [key = ''] = written.split(/[:=\s]/, 1);
  const unknown = `there is no setting "${[...path, key].join('.').slice(0, 100)}`;
  if (key !== written) return `${unknown}...". A key is one word and a colon, and a space must follow the colon.`;
  const [outer = '', ...inner] = key.split('.');
  if (inner.length > 0 && childShape(section, outer)) {
    return `${unknown}". Keys are nested, not joined with dots: write "${outer}:" and indent the rest below it.`;
  }
  const nearest = nearestKey(section, path, key);
  return `${unknown}". ${nearest ? `Did you mean "${nearest.join('.')}"?` : `The keys here are ${validKeys(section).join(', ')}.`}`;
}

/** Gathers raw settings from a file and the environment, and remembers where each came from. */
export class SettingsSources {
  readonly values: Section = {};
  readonly mistakes: string[] = [];
  private readonly origins = new Map<string, string>();
  private valuesRead = 0;

  /** The line or variable that set a key, or else the nearest section above it. */
  originOf(path: PropertyKey[]): string {
    const origin = this.origins.get(path.join('.'));
    return origin ?? (path.length > 0 ? this.originOf(path.slice(0, -1)) : 'settings');
  }

  addFile(name: string, text: string): void {
    Object.assign(
      this.values,
      this.readYaml(text, settingsShape, [], (line) => `${name} line ${line}`),
    );
  }

  addEnvironment(env: NodeJS.ProcessEnv): void {
    for (const [variable, text] of Object.entries(env).sort()) {
      if (!variable.startsWith(ENV_PREFIX) || !text) continue;
      const path = variable.slice(ENV_PREFIX.length).toLowerCase().replaceAll('_', '-').split('--');
      // Not every variable with our prefix is a setting: Kubernetes makes some from a Service's name.
      if (path.length === 1 && !childShape(settingsShape, path[0] ?? '')) continue;
      this.addVariable(variable, path, text);
    }
  }

  private addVariable(variable: string, path: string[], text: string): void {
    let shape = settingsShape;
    let section = this.values;
    for (const [depth, key] of path.entries()) {
      const child = childShape(shape, key);
      if (!child) {
        const nearest = shape.properties ? nearestKey(shape, path.slice(0, depth), key) : path.slice(0, depth);
        if (!nearest) {
          const valid = validKeys(shape).map((name) => variableFor([...path.slice(0, depth), name]));
          this.mistakes.push(`${variable}: there is no such setting. Those here start with ${valid.join(', ')}.`);
          return;
        }
        const rest = nearest.length === depth + 1 ? path.slice(depth + 1) : [];
        this.mistakes.push(
          `${variable}: there is no such setting. Did you mean ${variableFor([...nearest, ...rest])}?`,
        );
        return;
      }
      shape = child;
      if (depth === path.length - 1) {
        const structured = accepts(shape, 'object') || (accepts(shape, 'array') && text.trim().startsWith('['));
        if (text === 'null') section[key] = undefined;
        else section[key] = structured ? this.readYaml(text, shape, path, () => variable) : readScalar(text, shape);
        this.origins.set(path.join('.'), variable);
      } else {
        if (!Object.hasOwn(section, key) || !isSection(section[key])) section[key] = {};
        section = section[key] as Section;
        const sectionPath = path.slice(0, depth + 1).join('.');
        if (!this.origins.has(sectionPath)) this.origins.set(sectionPath, variable);
      }
    }
  }

  private readYaml(text: string, root: Shape, rootPath: string[], where: (line: number) => string): unknown {
    const lineCounter = new LineCounter();
    const source = text.replace(/\r\n?/g, '\n');
    const document = parseDocument(source, { lineCounter, prettyErrors: false });
    const at = (offset = 0): string => where(lineCounter.linePos(offset).line);
    const isInText = (offset: number): boolean => {
      let found = false;
      visit(document, {
        Scalar: (_, { type, range }) =>
          void (found ||= type !== 'PLAIN' && offset > (range?.[0] ?? 0) && offset < (range?.[1] ?? 0)),
      });
      return found;
    };
    const oddSpace = [...source.matchAll(ODD_SPACE)]
      .map((match) => match.index + match[0].length - 1)
      .find((offset) => !isInText(offset));
    if (oddSpace !== undefined)
      return void this.mistakes.push(
        `${at(oddSpace)}: this line has a no-break space, as text copied from a web page does. Type its spaces anew.`,
      );
    // Only the first: it causes most of the others. Its text is never quoted, since the line may hold a secret.
    const [error] = document.errors;
    if (error) return void this.mistakes.push(`${at(error.pos[0])}: ${explainSyntax(error)}`);

    const read = (given: unknown, shape: Shape, path: string[]): unknown => {
      const node = isAlias(given) ? given.resolve(document) : (given as Node | null);
      const origin = at((given as Node | null)?.range?.[0]);
      if (++this.valuesRead > MAX_VALUES) {
        if (this.valuesRead === MAX_VALUES + 1) this.mistakes.push(`${origin}: over ${MAX_VALUES} values. Use fewer.`);
        return undefined;
      }
      if (node === undefined || (node?.tag && !node.tag.startsWith('tag:yaml.org'))) {
        return void this.mistakes.push(`${origin}: "${path.join('.')}" starts with * or !. Put quotes round it.`);
      }
      if (node === null || (isScalar(node) && node.value === null)) return undefined;
      // "C:\temp\new" is valid, and holds a tab and a line feed.
      if (
        isScalar(node) &&
        node.type === 'QUOTE_DOUBLE' &&
        /^([a-z]:|\.{1,2})(\\\S*)?[\p{Cc}\u00a0\u2028\u2029]/iu.test(String(node.value))
      )
        return void this.mistakes.push(`${origin}: ${BACKSLASH}`);
      if (isScalar(node)) return readScalar(node.source ?? '', shape);
      const item = itemShape(shape);
      if (isSeq(node) && item) return node.items.map((each, index) => read(each, item, [...path, String(index)]));
      if (isSeq(node)) return accepts(shape, 'array') ? node.items.map((each) => read(each, {}, path)) : [];
      if (!isMap(node) || !accepts(shape, 'object')) return {};
      const entries = node.items.flatMap(({ key, value }) => {
        const name = isScalar(key) ? (key.source ?? '') : '';
        const line = at((key as Node | null)?.range?.[0]);
        const child = childShape(shape, name);
        const full = [...path, name];
        if (!child) {
          this.mistakes.push(`${line}: ${explainUnknownKey(shape, path, name)}`);
          return [];
        }
        this.origins.set(full.join('.'), line);
        // A server with nothing under its id is still a server.
        return [[name, read(value, child, full) ?? (shape.properties ? undefined : {})] as const];
      });
      return Object.fromEntries(entries);
    };

    const value = read(document.contents, root, rootPath);
    if (rootPath.length > 0 || value === undefined || isSection(value)) return value;
    return void this.mistakes.push(`${at()}: expected lines such as "agent:", with settings indented below them.`);
  }
}
