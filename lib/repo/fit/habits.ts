import type { Corpus } from '@/lib/repo/index/corpus'
import type { JudgedFiles } from '@/lib/repo/snapshot'
import type { Anchor } from './ties'

/** Habits change, so only the latest commits count. */
const LATEST = 8
const FEWEST_SHARED = 3
const HABITUAL_SHARE = 0.6

/**
 * The unplanned files that nearly always go with a planned one here: whatever changed when the like of a new file was
 * added, and the manifests, schemas and translations that change with an existing one. Likeliest first.
 */
export function habitualFiles({ files, timeline }: Corpus, anchors: readonly Anchor[]): JudgedFiles['omissions'] {
  const habits = anchors.flatMap((anchor) => {
    const isNew = anchor.file < 0
    const latest = anchor.commits.filter((commit) => timeline.filesOfCommit[commit]?.length).slice(0, LATEST)
    const counts = new Map<number, number>()
    for (const file of latest.flatMap((commit) => timeline.filesOfCommit[commit] ?? [])) {
      counts.set(file, (counts.get(file) ?? 0) + 1)
    }
    return [...counts].flatMap(([file, count]) => {
      const { path = '', group, searchable } = files[file] ?? {}
      if (count < FEWEST_SHARED || count < HABITUAL_SHARE * latest.length || !searchable) return []
      if ((isNew ? group === 'test' : group !== 'config') || anchors.some((other) => other.file === file)) return []
      const commits = isNew ? `commits that added a file like ${anchor.path}` : `commits to ${anchor.path}`
      const reason = `Changed in ${count} of the last ${latest.length} ${commits}`
      return { path, chance: count / (latest.length + 1), reason, tiedTo: anchor.path }
    })
  })
  return habits.sort((a, b) => b.chance - a.chance)
}
