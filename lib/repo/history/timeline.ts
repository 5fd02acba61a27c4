import type { CommitSummary } from '@/lib/repo/index/index-commits'

/** History in terms of today's files, with renames followed. Commits are numbered from the newest. */
export interface Timeline {
  /** Empty for a sweeping commit, which says nothing about any one file. */
  filesOfCommit: readonly (readonly number[])[]
  /** Newest first. */
  commitsOfFile: readonly (readonly number[])[]
  /** By a path that has gone, the file it became. */
  movedTo: ReadonlyMap<string, number>
}

const SWEEPING_COMMIT_FILES = 40

export function buildTimeline(
  commits: readonly (CommitSummary | undefined)[],
  numberOfPath: ReadonlyMap<string, number>,
): Timeline {
  // Going back in time, which file each path stands for at that moment.
  const fileAt = new Map(numberOfPath)
  const movedTo = new Map<string, number>()
  const commitsOfFile = Array.from({ length: numberOfPath.size }, (): number[] => [])
  const filesOfCommit = commits.map((summary, commit) => {
    const changes = summary?.changes ?? []
    const files: number[] = []
    const renames: [string, number][] = []
    for (const { path, from } of changes) {
      const file = fileAt.get(path)
      if (file === undefined) continue
      if (from !== undefined) renames.push([from, file])
      const touching = commitsOfFile[file] ?? []
      if (touching.at(-1) === commit) continue
      touching.push(commit)
      files.push(file)
    }
    for (const [from, file] of renames) {
      fileAt.set(from, file)
      if (!numberOfPath.has(from) && !movedTo.has(from)) movedTo.set(from, file)
    }
    return changes.length > SWEEPING_COMMIT_FILES ? [] : files
  })
  return { filesOfCommit, commitsOfFile, movedTo }
}

/** How many commits each other file shares with this one. */
export function countCompanions({ filesOfCommit, commitsOfFile }: Timeline, file: number): Map<number, number> {
  const counts = new Map<number, number>()
  for (const commit of commitsOfFile[file] ?? []) {
    for (const other of filesOfCommit[commit] ?? []) {
      if (other !== file) counts.set(other, (counts.get(other) ?? 0) + 1)
    }
  }
  return counts
}
