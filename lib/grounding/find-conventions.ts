import { z } from 'zod'
import type { CheckedUnit } from '@/lib/engine/gates/subject'
import { FILE_INTENTS } from '@/lib/engine/artifacts/design'
import type { Conventions, TestRunner } from '@/lib/engine/tasks/conventions'
import { changedFilesOf, pathsOf, testsOf } from '@/lib/engine/tasks/unit-rows'
import { isTestPath } from '@/lib/repo/files/classify'
import type { Snapshot } from '@/lib/repo/snapshot'
import { folderOf, inFolder } from '@/lib/text/paths'
import { testFinder } from './impact/tests-of'

const RULE_FILES = [
  'AGENTS.md',
  'CLAUDE.md',
  '.claude/CLAUDE.md',
  'GEMINI.md',
  '.cursorrules',
  '.github/copilot-instructions.md',
]
const SCRIPT = String.raw`\.[cm]?[jt]sx?$`

/** One folder of the repository, by the names in it. */
interface Folder {
  has: (name: string) => boolean
  /** Also looks in the folders above, where a workspace keeps its lock file. */
  inherits: (name: string) => boolean
  read: (name: string) => Promise<string>
}
type Runner = Omit<TestRunner, 'folder'>

const runner = (pattern: string, command: string, target: Runner['target'] = 'file'): Runner => ({
  pattern,
  command,
  target,
})

const names = z.record(z.string(), z.unknown()).catch({})
const packageSchema = z.object({
  scripts: z.object({ test: z.string() }).catch({ test: '' }),
  dependencies: names,
  devDependencies: names,
})

function readPackage(text: string): z.output<typeof packageSchema> | undefined {
  try {
    return packageSchema.parse(JSON.parse(text))
  } catch {
    return undefined
  }
}

const MANAGERS = [
  { lock: 'pnpm-lock.yaml', exec: 'pnpm exec', test: 'pnpm test', passes: ' ' },
  { lock: 'yarn.lock', exec: 'yarn', test: 'yarn test', passes: ' ' },
  { lock: 'bun.lock', exec: 'bunx', test: 'bun run test', passes: ' ' },
]
const NPM = { exec: 'npx', test: 'npm test', passes: ' -- ' }
const SCRIPT_RUNNERS = { vitest: 'vitest run', jest: 'jest', mocha: 'mocha', ava: 'ava' }

async function scriptRunners({ read, inherits }: Folder): Promise<Runner[]> {
  const manifest = readPackage(await read('package.json'))
  if (!manifest) return []
  const { exec, test, passes } = MANAGERS.find(({ lock }) => inherits(lock)) ?? NPM
  const script = manifest.scripts.test
  const declares = (name: string): boolean => name in manifest.devDependencies || name in manifest.dependencies
  const known = Object.entries(SCRIPT_RUNNERS)
  const [name, direct] =
    known.find(([each]) => new RegExp(`\\b${each}\\b`).test(script)) ?? known.find(([each]) => declares(each)) ?? []
  const browser = declares('@playwright/test')
    ? [runner(`(^|/)(e2e|playwright)/.*${SCRIPT}`, `${exec} playwright test `)]
    : []
  // Jest is often given its configuration and environment by the script.
  if (name === 'jest' && /^[^&|;]*\bjest\b[^&|;]*$/.test(script) && !script.includes('--watch'))
    return [...browser, runner(SCRIPT, test + passes)]
  if (direct) return [...browser, runner(SCRIPT, `${exec} ${direct} `)]
  const builtIn = /^(?:bun test|(?:node|tsx)(?: --[\w-]+(?:=\S+)?)* --test)(?= |$)/.exec(script)?.[0]
  if (builtIn) return [...browser, runner(SCRIPT, `${builtIn.replace(/^tsx/, `${exec} tsx`)} `)]
  return script === '' || script.includes('no test specified')
    ? browser
    : [...browser, runner(SCRIPT, test, 'everything')]
}

async function pythonRunners({ has, inherits, read }: Folder): Promise<Runner[]> {
  const settings = await Promise.all(
    ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'].map(read),
  )
  const prefix = inherits('uv.lock') ? 'uv run ' : inherits('poetry.lock') ? 'poetry run ' : ''
  if (has('pytest.ini') || settings.some((text) => /\bpytest\b/.test(text)))
    return [runner(String.raw`\.py$`, `${prefix}pytest `)]
  return has('manage.py') ? [runner(String.raw`\.py$`, `${prefix}python manage.py test `, 'module')] : []
}

/** A file whose presence says how tests are run. Of two for the same tests, the first wins. */
const SIGNS: [string, Runner][] = [
  ['go.mod', runner(String.raw`\.go$`, 'go test ', 'package')],
  ['Cargo.toml', runner(String.raw`(^|/)tests/[^/]+\.rs$`, 'cargo test --test ', 'name')],
  ['Cargo.toml', runner(String.raw`\.rs$`, 'cargo test', 'everything')],
  ['Gemfile', runner(String.raw`_spec\.rb$`, 'bundle exec rspec ')],
  ['bin/rails', runner(String.raw`_test\.rb$`, 'bin/rails test ')],
  ['mix.exs', runner(String.raw`\.exs$`, 'mix test ')],
  ['mvnw', runner(String.raw`\.(java|kt)$`, './mvnw test -Dtest=', 'name')],
  ['pom.xml', runner(String.raw`\.(java|kt)$`, 'mvn test -Dtest=', 'name')],
  ['gradlew', runner(String.raw`\.(java|kt)$`, './gradlew test --tests ', 'name')],
  ['phpunit.xml', runner(String.raw`\.php$`, 'vendor/bin/phpunit ')],
  ['phpunit.xml.dist', runner(String.raw`\.php$`, 'vendor/bin/phpunit ')],
]

function upFrom(folder: string): string[] {
  return folder === '' ? [''] : [folder, ...upFrom(folderOf(folder))]
}

/** The rules for agents and the ways to run tests, in the folders of the units' files and those above. Nothing is run. */
export async function findConventions(
  snapshot: Pick<Snapshot, 'file' | 'read'>,
  units: Pick<CheckedUnit, 'files'>[],
): Promise<Conventions> {
  const paths = units.flatMap((unit) => FILE_INTENTS.flatMap((intent) => pathsOf(unit, intent)))
  const folders = [...new Set(['', ...paths.flatMap((path) => upFrom(folderOf(path)))])].sort(
    (a, b) => b.length - a.length,
  )
  const exists = (folder: string, name: string): boolean => snapshot.file(inFolder(folder, name)) !== undefined
  const runners = await Promise.all(
    folders.map(async (folder) => {
      const here: Folder = {
        has: (name) => exists(folder, name),
        inherits: (name) => upFrom(folder).some((above) => exists(above, name)),
        read: async (name) => (exists(folder, name) ? await snapshot.read(inFolder(folder, name)) : null) ?? '',
      }
      const read = await Promise.all([scriptRunners(here), pythonRunners(here)])
      const signed = SIGNS.flatMap(([name, found]) => (here.has(name) ? found : []))
      return [...read.flat(), ...signed].map((found) => ({ folder, ...found }))
    }),
  )
  const rules = folders
    .toReversed()
    .flatMap((folder) =>
      RULE_FILES.flatMap((name) => (exists(folder, name) ? { path: inFolder(folder, name), folder } : [])),
    )
  return { rules, runners: runners.flat() }
}

/** For each file of a unit that lists no test: itself if it is one, and else the repository's closest test of it. */
export function findCovering(snapshot: Snapshot, units: Pick<CheckedUnit, 'files'>[]): Conventions['covering'] {
  const files = units.flatMap((unit) => (testsOf(unit).length === 0 ? changedFilesOf(unit) : []))
  const paths = new Set(files.flatMap(({ path, intent }) => (intent === 'delete' ? [] : path)))
  if (paths.size === 0) return []
  const testsFor = testFinder(snapshot)
  return [...paths].flatMap((path) => {
    const isTest = isTestPath(path)
    const [test] = isTest ? [path] : snapshot.file(path) ? testsFor(path) : []
    return test === undefined ? [] : { path, test }
  })
}
