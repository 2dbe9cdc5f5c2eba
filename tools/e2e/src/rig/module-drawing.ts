import { cruise, type ICruiseResult } from 'dependency-cruiser';

/** Each module, with the modules that it imports. */
type Graph = Map<string, Set<string>>;

/** A mark that names folders, and the drawing below it if there is one yet. */
const DRAWING = /(<!-- modules in: (.+?) -->\n)(?:\n```mermaid\n[^`]*```\n)?/g;

/** The folders that lie directly in `parents` are the modules. */
function graphOf({ modules }: ICruiseResult, parents: string[]): Graph {
  const folder = new RegExp(`^(?:${parents.join('|')})/[^/]+(?=/)`);
  const nameOf = (path: string): string | undefined =>
    folder.exec(path)?.[0].slice(parents.length === 1 ? `${parents[0]}/`.length : 0);
  const graph: Graph = new Map();
  for (const { source, dependencies } of modules) {
    const name = nameOf(source);
    if (!name) continue;
    const imported = dependencies.flatMap(({ resolved }) => nameOf(resolved) ?? []).filter((to) => to !== name);
    graph.set(name, new Set([...(graph.get(name) ?? []), ...imported].sort()));
  }
  if (graph.size === 0) throw new Error(`There are no modules in ${parents.join(' or ')}.`);
  return new Map([...graph].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function reaches(graph: Graph, from: string, to: string): boolean {
  const seen = new Set([from]);
  for (const name of seen) for (const next of graph.get(name) ?? []) seen.add(next);
  return seen.has(to);
}

/** Leaves out each arrow that a longer path implies. */
function mermaid(graph: Graph): string {
  const id = (name: string): string => name.replace(/\W/g, '_');
  const lines = [...graph].map(([name, imports]) => {
    for (const to of [...imports]) if (imports.delete(to) && !reaches(graph, name, to)) imports.add(to);
    return `  ${id(name)}["${name}"]${imports.size > 0 ? ` --> ${[...imports].map(id).join(' & ')}` : ''}\n`;
  });
  return `\`\`\`mermaid\nflowchart TD\n${lines.join('')}\`\`\`\n`;
}

/** The page, with a drawing made from the code below each `<!-- modules in: FOLDER... -->`. */
export async function withModuleDrawings(page: string, root: string): Promise<string> {
  const { output } = await cruise(
    ['apps', 'libs'],
    {
      baseDir: root,
      includeOnly: '^(apps|libs)/',
      exclude: '/(generated|node_modules)/|\\.test\\.ts$',
      tsPreCompilationDeps: true,
      skipAnalysisNotInRules: true,
    },
    { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  );
  return page.replace(
    DRAWING,
    (_, mark: string, parents: string) => `${mark}\n${mermaid(graphOf(output as ICruiseResult, parents.split(' ')))}`,
  );
}
