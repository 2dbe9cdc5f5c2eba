// Usage: node tools/scripts/assemble-images.mjs FOLDER
// After a build, fills FOLDER/SERVICE with all that the service's image holds: its bundles, and the packages that
// they load at run time.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { root } from './workspace.mjs';

/** The folders of dist/ in each image. */
const IMAGES = {
  gateway: ['gateway', 'dashboard'],
  'agent-orchestrator': ['agent-orchestrator'],
  memory: ['memory'],
  'prompt-vote': ['prompt-vote'],
  'mc-connector': ['mc-connector'],
};

// Four fifths of minecraft-data. Its index reads bedrock/common whatever the edition.
const BEDROCK = /minecraft-data[/\\]data[/\\]bedrock[/\\](?!common)/;

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

function fail(message) {
  console.error(message);
  process.exit(2);
}

/** Those of the root's `dependencies`, which are never bundled, that a service's bundles name. */
function packagesLoadedBy(service) {
  const folder = join(root, 'dist', service);
  const bundles = readdirSync(folder).filter((file) => file.endsWith('.js'));
  const code = bundles.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n');
  return Object.keys(manifestOf(root).dependencies).filter((name) =>
    new RegExp(`(from|import|(import|require|resolve)\\d*\\()\\s*["\`]${name}["/]`).test(code),
  );
}

/** As Node finds a package. */
function locate(name, from) {
  const folder = join(from, 'node_modules', name);
  if (existsSync(join(folder, 'package.json'))) return folder;
  return from === root ? undefined : locate(name, dirname(from));
}

function addPackage(name, from, folders, isOptional = false) {
  const folder = locate(name, from);
  if (!folder && !isOptional) fail(`${name}, which ${from} needs, is not installed. Run: npm run build`);
  if (!folder || folders.has(folder) || name.startsWith('@types/')) return;
  folders.add(folder);
  const {
    dependencies = {},
    peerDependencies = {},
    peerDependenciesMeta = {},
    optionalDependencies = {},
  } = manifestOf(folder);
  const peers = Object.keys(peerDependencies).filter((peer) => !peerDependenciesMeta[peer]?.optional);
  for (const needed of new Set([...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]))
    addPackage(needed, folder, folders, needed in optionalDependencies);
}

function assemble(service, image) {
  for (const project of IMAGES[service]) {
    if (!existsSync(join(root, 'dist', project))) fail(`dist/${project} is missing. Run: npm run build`);
    cpSync(join(root, 'dist', project), join(image, 'dist', project), { recursive: true });
  }
  const packages = new Set();
  for (const name of packagesLoadedBy(service)) addPackage(name, root, packages);
  for (const folder of packages) {
    const filter = (path) => path !== join(folder, 'node_modules') && !BEDROCK.test(path);
    cpSync(folder, join(image, relative(root, folder)), { recursive: true, filter });
  }
  const { version, license, type } = manifestOf(root);
  writeFileSync(join(image, 'package.json'), JSON.stringify({ name: `lodewright-${service}`, version, license, type }));
  cpSync(join(root, 'LICENSE'), join(image, 'LICENSE'));
  console.log(`${service}: ${packages.size} packages`);
}

if (!process.argv[2]) fail('Name a folder: node tools/scripts/assemble-images.mjs FOLDER');
const target = resolve(process.argv[2]);
mkdirSync(target, { recursive: true });
if (readdirSync(target).length > 0) fail(`${target} is not empty. Name a new folder.`);
for (const service of Object.keys(IMAGES)) assemble(service, join(target, service));
