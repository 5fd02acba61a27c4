import { spawnSync } from 'node:child_process'
import { ensureInstalled } from '../bin/install.mjs'
import { nodeVersionProblem } from '../bin/node-version.mjs'

const STEPS = ['generate', 'format:check', 'lint', 'typecheck', 'db:check', 'test:unit', 'test:e2e']

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`\n${message}`)
  process.exit(1)
}

const problem = nodeVersionProblem(process.versions.node)
if (problem) fail(problem)
await ensureInstalled({ forDevelopment: true })

const times = STEPS.map((step) => {
  console.log(`\n== ${step}`)
  const began = Date.now()
  const { status } = spawnSync('npm', ['run', '--silent', step], {
    stdio: 'inherit',
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
  })
  if (status !== 0) fail(`The step "${step}" failed. To run it alone: npm run ${step}`)
  return `${step} ${Math.round((Date.now() - began) / 1000)} s`
})
console.log(`\nEverything passed: ${times.join(', ')}.`)
