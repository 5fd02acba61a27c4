import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { PathFact } from '@/lib/engine/units/infer-intent'
import { endingFinder } from '@/lib/grounding/audit/audit-source'
import { nearMissFinder } from '@/lib/grounding/audit/near-misses'
import { isTestPath } from '@/lib/repo/files/classify'
import { PathTree } from './path-tree'

function finderIn(paths: readonly string[]): (typed: string) => PathFact {
  const tree = new PathTree(paths)
  const endingIn = endingFinder(tree)
  const nearMisses = nearMissFinder({ tree, endingIn })
  const inAnyCase = new Map(paths.map((path) => [path.toLowerCase(), path]))

  function meantBy(path: string): string | undefined {
    const segments = path.split('/')
    // A path from an editor or a stack trace starts above the repository.
    const tails = segments.slice(1, -1).map((_, at) => segments.slice(at + 1).join('/'))
    const isRooted = tree.folders.has(segments[0] ?? '')
    const shortened = endingIn(path)
    return (
      inAnyCase.get(path.toLowerCase()) ??
      (isRooted ? undefined : tails.find((tail) => tree.files.has(tail))) ??
      (shortened.length === 1 ? shortened[0] : undefined) ??
      nearMisses(path, true)[0]
    )
  }

  return (typed) => {
    const claimed = readClaimedPath(typed)
    const exists = tree.folders.has(claimed.path) || tree.expand(claimed).length > 0
    const mayBeSlip = !exists && (claimed.kind === 'file' || claimed.kind === 'outside')
    return {
      path: typed,
      exists,
      isTest: isTestPath(claimed.path),
      meant: (mayBeSlip && meantBy(claimed.path)) || null,
    }
  }
}

/** Look-ups come at every pause in typing, each with the same list of a commit's paths. */
const finders = new WeakMap<readonly string[], ReturnType<typeof finderIn>>()

/** Stricter than a check's offers: a path counts as a slip only where nobody would name a new file so. */
export function pathFacts(paths: readonly string[], typed: string[]): PathFact[] {
  const find = finders.get(paths) ?? finderIn(paths)
  finders.set(paths, find)
  return typed.map(find)
}
