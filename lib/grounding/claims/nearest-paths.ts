import { posix } from 'node:path'
import { distance } from 'fastest-levenshtein'
import type { ClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { nameOf } from '@/lib/text/paths'
import type { PathTree } from './path-tree'

export interface NearPath {
  path: string
  why: string
}

const OFFERED = 3
/** A name that more files bear, such as index.ts, says nothing about which one was meant. */
const COMMON_NAME = 4

function stemOf(name: string): string {
  const dot = name.lastIndexOf('.')
  return dot > 0 && dot < name.length - 1 ? name.slice(0, dot) : name
}

/** How many slips of the hand a name or path of this length can hold and still be the one that was meant. */
function slipsIn(text: string): number {
  return text.length < 4 ? 0 : text.length < 6 ? 1 : text.length < 16 ? 2 : 3
}

/** Two letters that changed places are one slip, not two. */
export function slipsBetween(a: string, b: string): number {
  const edits = distance(a, b)
  const letters = (text: string): string => text.split('').sort().join('')
  return edits === 2 && letters(a) === letters(b) ? 1 : edits
}

/** Lower is nearer. Null when the two have too little in common. Both are in lower case. */
function likeness(wanted: string, real: string, nameIsCommon: boolean): { rank: number; why: string } | null {
  if (wanted === real) return { rank: 0, why: 'Differs only in case' }
  if (wanted.endsWith(`/${real}`)) return { rank: 1, why: 'The same path from the top of the repository' }
  if (real.endsWith(`/${wanted}`)) return { rank: 1, why: 'The same path in another folder' }
  const [wantedName, realName] = [posix.basename(wanted), posix.basename(real)]
  const sameFolder = posix.dirname(wanted) === posix.dirname(real)
  if (sameFolder && stemOf(wantedName) === stemOf(realName)) return { rank: 2, why: 'Another extension' }
  if (slipsBetween(wanted, real) <= slipsIn(sameFolder ? stemOf(wantedName) : wanted)) {
    return { rank: 3, why: 'Similar spelling' }
  }
  if (nameIsCommon || posix.extname(wanted) !== posix.extname(real)) return null
  if (wantedName === realName) return { rank: 4, why: 'The same name in another folder' }
  return stemOf(wantedName).length >= 8 ? { rank: 5, why: 'A similar name in another folder' } : null
}

function byStem(paths: Iterable<string>): Map<string, string[]> {
  const grouped = new Map<string, string[]>()
  for (const path of paths) {
    const stem = stemOf(nameOf(path).toLowerCase())
    const group = grouped.get(stem)
    if (group) group.push(path)
    else grouped.set(stem, [path])
  }
  return grouped
}

function nearestAmong(stems: Map<string, string[]>, path: string): NearPath[] {
  const wanted = path.toLowerCase()
  const stem = stemOf(posix.basename(wanted))
  const slips = slipsIn(stem)
  const found: (NearPath & { rank: number; apart: number })[] = []
  for (const [other, paths] of stems) {
    if (Math.abs(other.length - stem.length) > slips || slipsBetween(other, stem) > slips) continue
    for (const real of paths) {
      const like = likeness(wanted, real.toLowerCase(), paths.length > COMMON_NAME)
      if (like) found.push({ path: real, ...like, apart: distance(path, real) })
    }
  }
  found.sort((a, b) => a.rank - b.rank || a.apart - b.apart)
  // A guess is only noise beside a near certainty.
  const worst = (found[0]?.rank ?? 0) <= 3 ? 3 : Infinity
  return found.filter(({ rank }) => rank <= worst).map((near) => ({ path: near.path, why: near.why }))
}

/** Finds the real paths that a missing one most likely meant, best first. */
export function nearestPathFinder(
  tree: PathTree,
  renamedTo: (path: string) => string | null,
): (claimed: ClaimedPath) => NearPath[] {
  let files: Map<string, string[]> | undefined
  let folders: Map<string, string[]> | undefined
  const nearFolders = (path: string): NearPath[] => nearestAmong((folders ??= byStem(tree.folders)), path)

  return ({ kind, path }) => {
    if (kind === 'empty') return []
    if (kind === 'glob') {
      const [, folder, rest] = /^([^*?{]+)(\/[^/]*[*?{].*)$/.exec(path) ?? []
      if (folder === undefined || rest === undefined) return []
      return nearFolders(folder)
        .map((near) => ({ ...near, path: near.path + rest }))
        .filter((near) => tree.expand({ kind, path: near.path }).length > 0)
        .slice(0, OFFERED)
    }
    const renamed = kind === 'file' ? renamedTo(path) : null
    if (renamed !== null && tree.files.has(renamed)) return [{ path: renamed, why: 'History shows it moving here' }]
    return [
      ...(kind === 'folder' ? [] : nearestAmong((files ??= byStem(tree.files)), path)),
      ...(posix.extname(path) === '' ? nearFolders(path).map((near) => ({ ...near, path: `${near.path}/` })) : []),
    ].slice(0, OFFERED)
  }
}
