#!/usr/bin/env node
import { nodeVersionProblem } from './node-version.mjs'

// Everything else is loaded only once Node is known to be new enough to parse it.
async function main() {
  const { ensureInstalled } = await import('./install.mjs')
  await ensureInstalled()
  const { ensureBundle } = await import('./bundle.mjs')
  await ensureBundle('cli')
  await import(new URL('../dist/cli.mjs', import.meta.url).href)
}

/** @param {unknown} problem */
function fail(problem) {
  console.error(problem instanceof Error ? problem.message : problem)
  process.exit(1)
}

const problem = nodeVersionProblem(process.versions.node)
if (problem) fail(problem)
else main().catch(fail)
