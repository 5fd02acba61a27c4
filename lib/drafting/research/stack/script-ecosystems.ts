import { parse as parseToml } from 'smol-toml'
import {
  dependenciesAt,
  dependenciesIn,
  firstGroup,
  listAt,
  pinnedAmong,
  pinnedInToml,
  stated,
  textAt,
  type Dependency,
  type Ecosystem,
} from './manifest'

const node: Ecosystem = {
  manifests: /^package\.json$/,
  sources: /\.(?:[cm]?[jt]sx?|vue|svelte|s?css)$/,
  read(text) {
    const data: unknown = JSON.parse(text)
    const all = ['dependencies', 'devDependencies', 'peerDependencies'].flatMap((key) => dependenciesAt(data, key))
    const typescript = all.find(({ name }) => name === 'typescript')
    const engine = textAt(data, 'engines', 'node')
    return {
      platforms: [
        typescript ? { name: 'TypeScript', version: typescript.version } : { name: 'JavaScript', version: null },
        ...(engine ? [{ name: 'Node.js', version: engine }] : []),
      ],
      dependencies: all.filter((dependency) => dependency !== typescript),
      constraints: [
        ...stated(engine, (range) => `Runs on Node.js ${range}`),
        ...stated(
          textAt(data, 'packageManager'),
          (tool) => `Installs with ${tool.replace(/\+.*/, '').replace('@', ' ')}`,
        ),
        ...(textAt(data, 'type') === 'module' ? ['Code is ES modules'] : []),
      ],
    }
  },
  locks: {
    'package-lock.json'(text) {
      const data: unknown = JSON.parse(text)
      return ({ name }, folder) =>
        textAt(data, 'packages', `${folder}/node_modules/${name}`, 'version') ??
        textAt(data, 'packages', `node_modules/${name}`, 'version') ??
        textAt(data, 'dependencies', name, 'version') ??
        undefined
    },
    'yarn.lock': (text) => pinnedAmong(dependenciesIn(text, /^"?(@?[^@\s"]+)@.*:\r?\n +version:? "?([^"\s]+)/gm)),
    'pnpm-lock.yaml': (text) => pinnedAmong(dependenciesIn(text, /^ {2}'?\/?(@?[^@\s']+)[@/](\d[\w.-]*)/gm)),
    'bun.lock': (text) => pinnedAmong(dependenciesIn(text, /: \["(@?[^@"]+)@(\d[^"]*)"/g)),
  },
}

function requirementsIn(lines: unknown[]): Dependency[] {
  return dependenciesIn(
    lines.filter((line) => typeof line === 'string').join('\n'),
    /^[ \t]*([A-Za-z][\w.-]*)(?:\[[^\]]*\])? *(?:(?:==|(?=[<>~!]))([^;#\r\n\\]+)|(?=[;#\r]|$))/gm,
  )
}

function pythonParts(text: string, name: string): { python: string | null; dependencies: Dependency[] } {
  if (name.endsWith('.txt')) return { python: null, dependencies: requirementsIn([text]) }
  if (name.startsWith('setup.')) {
    const list = firstGroup(text, /install_requires\s*=\s*\[((?:[^[\]]|\[[^\]]*\])*)\]/)
    const lines = list?.split(/["']/).filter((_, index) => index % 2 === 1)
    return {
      python: firstGroup(text, /python_requires\s*=\s*["']?([<>=~][^"'\r\n]+)/),
      dependencies: requirementsIn(lines ?? [firstGroup(text, /^install_requires *=((?:.*\r?\n[ \t]+)*.*)/m)]),
    }
  }
  const data = parseToml(text)
  const groups = [...listAt(data, 'project', 'optional-dependencies'), ...listAt(data, 'dependency-groups')]
  const tables = [
    ...dependenciesAt(data, 'tool', 'poetry', 'dependencies'),
    ...listAt(data, 'tool', 'poetry', 'group').flatMap((group) => dependenciesAt(group, 'dependencies')),
    ...dependenciesAt(data, 'packages'),
    ...dependenciesAt(data, 'dev-packages'),
  ]
  return {
    python:
      textAt(data, 'project', 'requires-python') ??
      textAt(data, 'tool', 'poetry', 'dependencies', 'python') ??
      textAt(data, 'requires', 'python_version'),
    dependencies: [
      ...requirementsIn([...listAt(data, 'project', 'dependencies'), ...groups.flatMap((group) => listAt(group))]),
      ...tables.filter((dependency) => dependency.name !== 'python'),
    ],
  }
}

const python: Ecosystem = {
  manifests: /^(?:pyproject\.toml|Pipfile|setup\.(?:py|cfg)|requirements[\w.-]*\.txt)$/,
  sources: /\.pyi?$/,
  read(text, name) {
    const { python: version, dependencies } = pythonParts(text, name)
    return {
      platforms: [{ name: 'Python', version }],
      dependencies,
      constraints: stated(version, (range) => `Runs on Python ${range}`),
    }
  },
  locks: {
    'uv.lock': pinnedInToml,
    'poetry.lock': pinnedInToml,
    'pdm.lock': pinnedInToml,
    'Pipfile.lock'(text) {
      const data: unknown = JSON.parse(text)
      const pinned = pinnedAmong([...dependenciesAt(data, 'default'), ...dependenciesAt(data, 'develop')])
      return (dependency) => pinned(dependency)?.replace('==', '')
    },
  },
}

const ruby: Ecosystem = {
  manifests: /^Gemfile$|\.gemspec$/,
  sources: /\.(?:rb|erb|rake)$/,
  read(text) {
    const version = firstGroup(text, /(?:^ruby|required_ruby_version\s*=)\s+["']([^"']+)/m)
    return {
      platforms: [{ name: 'Ruby', version }],
      dependencies: dependenciesIn(
        text,
        /^[ \t]*(?:gem|\w+\.add_\w*dependency)[ (]+["']([^"']+)["'](?:, *["']([^"']+))?/gm,
      ),
      constraints: stated(version, (range) => `Runs on Ruby ${range}`),
    }
  },
  locks: { 'Gemfile.lock': (text) => pinnedAmong(dependenciesIn(text, /^ {4}(\S+) \((\d[\w.]*)/gm)) },
}

const php: Ecosystem = {
  manifests: /^composer\.json$/,
  sources: /\.php$/,
  read(text) {
    const data: unknown = JSON.parse(text)
    const version = textAt(data, 'require', 'php')
    const all = [...dependenciesAt(data, 'require'), ...dependenciesAt(data, 'require-dev')]
    return {
      platforms: [{ name: 'PHP', version }],
      dependencies: all.filter(({ name }) => name.includes('/')),
      constraints: stated(version, (range) => `Runs on PHP ${range}`),
    }
  },
  locks: {
    'composer.lock'(text) {
      const data: unknown = JSON.parse(text)
      const pins = [...listAt(data, 'packages'), ...listAt(data, 'packages-dev')]
      return pinnedAmong(
        pins.map((pin) => ({
          name: textAt(pin, 'name') ?? '',
          version: textAt(pin, 'version')?.replace(/^v/, '') ?? null,
        })),
      )
    },
  },
}

export const SCRIPT_ECOSYSTEMS = [node, python, ruby, php]
