import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { ensureInstalled } from '../bin/install.mjs'
import { nodeVersionProblem } from '../bin/node-version.mjs'

/** Stages run in turn. The lanes of a stage run side by side, since each of their steps keeps only one core busy. */
const STAGES = [
  [['test:machine']],
  [['generate']],
  [['lint'], ['format:check', 'typecheck', 'db:check', 'build', 'test:packages']],
  [['test:unit']],
  [['test:e2e']],
]
/** Needs no database, build or browser. Further arguments go to vitest. */
const QUICK_STAGES = [[['generate']], [['typecheck'], ['test:rules']]]
const [mode, ...vitestArguments] = process.argv.slice(2)

/** What the tests run that no package of npm provides, and where it comes from on Debian. */
const PROGRAMS = { git: 'git', ssh: 'openssh-client', 'ssh-keygen': 'openssh-client', ps: 'procps' }
/** The https tests' host has a name that git finds only through http.curloptResolve. */
const OLDEST_GIT = '2.37'
/** The tests' own servers must not be asked for through a proxy. */
const NO_PROXY = [process.env.no_proxy || process.env.NO_PROXY, '127.0.0.1', 'localhost'].filter(Boolean).join(',')

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`\n${message}`)
  process.exit(1)
}

/** @type {string[]} */
const times = []
/** @type {string[]} */
const failed = []

/** @param {string[]} steps */
async function runLane(steps) {
  for (const step of steps) {
    if (failed.length > 0) return
    console.log(`\n== ${step}`)
    const began = Date.now()
    const npm = spawn('npm', ['run', '--silent', step, '--', ...(step === 'test:rules' ? vitestArguments : [])], {
      stdio: 'inherit',
      env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1', NO_PROXY, no_proxy: NO_PROXY },
    })
    await once(npm, 'exit')
    if (npm.exitCode !== 0) failed.push(step)
    times.push(`${step} ${Math.round((Date.now() - began) / 1000)} s`)
  }
}

const problem = nodeVersionProblem(process.versions.node)
if (problem) fail(problem)
const missing = Object.entries(PROGRAMS).filter(
  ([name]) => spawnSync('/bin/sh', ['-c', `command -v ${name}`]).status !== 0,
)
if (missing.length > 0) {
  const packages = [...new Set(missing.map(([, from]) => from))].join(' ')
  fail(`The tests need ${missing.map(([name]) => name).join(', ')}. On Debian or Ubuntu: apt-get install ${packages}`)
}
const git = /\d+\.\d+/.exec(execFileSync('git', ['--version'], { encoding: 'utf8' }))?.[0] ?? ''
if (git.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0)
  fail(`The tests need git ${OLDEST_GIT} or later, and this is git ${git}.`)
await ensureInstalled()

for (const lanes of mode === 'quick' ? QUICK_STAGES : STAGES) await Promise.all(lanes.map(runLane))
if (failed.length > 0)
  fail(failed.map((step) => `The step "${step}" failed. To run it alone: npm run ${step}`).join('\n'))
console.log(`\nEverything passed: ${times.join(', ')}.`)
