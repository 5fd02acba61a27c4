import picomatch from 'picomatch'
import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'

const PLAN_FILES = /^docs\/(?:plans|tasks|learn|archives)\//

/** Tells whether a file is the one, or lies in the folder or glob, that a plan gives. */
function matcherOf(typed: string): (path: string) => boolean {
  const claim = readClaimedPath(typed)
  if (claim.kind === 'glob') return picomatch(claim.path, { dot: true })
  const inside = `${claim.path}/`
  return (path) => path === claim.path || path.startsWith(inside)
}

export function coversPath(planned: string[], path: string): boolean {
  return planned.some((typed) => matcherOf(typed)(path))
}

/** Those of the planned paths that a change touches. A task is backed when this gives any of its own. */
export function touchedPaths(planned: string[], changed: string[]): string[] {
  return planned.filter((typed) => changed.some(matcherOf(typed)))
}

/** What Groundplan itself publishes is no work, unless the plan is about those very files. */
export function withoutPlanFiles(changed: string[], planned: Set<string>): string[] {
  return changed.filter((path) => planned.has(path) || !PLAN_FILES.test(path))
}

/** The changed files that the plan does not have. */
export function outsidePaths(planned: Set<string>, changed: string[]): string[] {
  const unlisted = withoutPlanFiles(changed, planned).filter((path) => !planned.has(path))
  const matchers = unlisted.length > 0 ? [...planned].map(matcherOf) : []
  return unlisted.filter((path) => !matchers.some((matches) => matches(path)))
}
