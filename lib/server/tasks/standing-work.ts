import type { BranchCommit } from '@/lib/repo/git/branch-commits'

/** As git words it, and as Gitea does. */
const REVERTS_COMMIT = /^(?:This reverts commit|revert(?= [\da-f]{40})) ([\da-f]{7,64})\b/gm
/** As GitLab and GitHub word the revert of a whole request. */
const REVERTS_REQUEST = /^(?:This reverts merge request \S*(!\d+)|Reverts \S*(#\d+))/gm
const REVERTS_SUBJECT = /^(?:Revert|Reapply) "(.*)"/
/** Where a squash's body begins the message of one of its commits, as GitHub and git write it. */
const SQUASHED = /^(?:\* |commit [\da-f]{40,}\n(?:\w+: .*\n)+\s*)/m

/** Without the number that a host adds to a squash's. */
function subjectOf(message: string): string {
  return (message.trimStart().split('\n', 1)[0] ?? '').replace(/\s*\([#!]\d+\)\s*$/, '').trim()
}

export function isRevert(message: string): boolean {
  return REVERTS_SUBJECT.test(message) || [REVERTS_COMMIT, REVERTS_REQUEST].some((mark) => message.search(mark) >= 0)
}

/** The subject of the commit that a revert undoes. git words the revert of `Revert "X"` as `Reapply "X"`. */
function undoneSubject(message: string): string | undefined {
  const [, quoted] = REVERTS_SUBJECT.exec(message) ?? []
  if (!quoted) return undefined
  return message.startsWith('Reapply') ? `Revert "${quoted}"` : subjectOf(quoted)
}

/** A revert of a revert brings the work back. */
export function takesWorkOut(message: string): boolean {
  const undone = undoneSubject(message)
  return isRevert(message) && !(undone !== undefined && takesWorkOut(undone))
}

function closesRequest({ message }: BranchCommit, number: string): boolean {
  return new RegExp(`^See merge request \\S*${number}$|^Merge pull request ${number} |\\(${number}\\)$`, 'm').test(
    message,
  )
}

/** A squash's message without the reverts in it, and without the commits that those undid. */
function netWords(message: string): string {
  const [opening = '', ...entries] = message.split(SQUASHED)
  const kept: string[] = []
  const undone: string[] = []
  for (const entry of entries.toReversed()) {
    const subject = subjectOf(entry)
    if (undone.includes(subject)) undone.splice(undone.indexOf(subject), 1)
    else if (REVERTS_SUBJECT.test(entry)) undone.push(undoneSubject(entry) ?? '')
    else kept.unshift(entry)
  }
  return [opening, ...kept].join('\n')
}

export interface StandingWork {
  /** Whether its work is still there. A revert is no work, nor a merge that brings none. */
  stands: (commit: BranchCommit) => boolean
  /** What its message says of the work that it brings. */
  wordsOf: (commit: BranchCommit) => string
}

/** `commits` are newest first, so a revert that was reverted undoes nothing. */
export function standingWork(commits: BranchCommit[]): StandingWork {
  const byId = new Map(commits.map((commit) => [commit.id, commit]))

  function ancestry(from: string[], without?: Set<BranchCommit>): Set<BranchCommit> {
    const found = new Set<BranchCommit>()
    const ids = new Set(from)
    for (const id of ids) {
      const commit = byId.get(id)
      if (!commit || without?.has(commit)) continue
      found.add(commit)
      for (const parent of commit.parents) ids.add(parent)
    }
    return found
  }

  function broughtBy({ parents }: BranchCommit): BranchCommit[] {
    return parents.length < 2 ? [] : [...ancestry(parents.slice(1), ancestry(parents.slice(0, 1)))]
  }

  /** A squash leaves its commits on their branch, for as long as nobody deletes that. */
  function squashedInto({ message, writtenAt }: BranchCommit): BranchCommit[] {
    const subjects = new Set(message.split(SQUASHED).map(subjectOf))
    return commits.filter(
      (each) => !each.isOnHead && each.writtenAt <= writtenAt && subjects.has(subjectOf(each.message)),
    )
  }

  function targetsOf(revert: BranchCommit, index: number): BranchCommit[] {
    const { message } = revert
    const older = commits.slice(index + 1)
    const named = [
      ...[...message.matchAll(REVERTS_COMMIT)].map(([, id = '']) => older.find((each) => each.id.startsWith(id))),
      ...[...message.matchAll(REVERTS_REQUEST)].map(([, gitlab, github = '']) =>
        older.find((each) => closesRequest(each, gitlab ?? github)),
      ),
    ].filter((each) => each !== undefined)
    // A rebase gives the target another id, and a fast-forward leaves no merge to name.
    const subject = undoneSubject(message)
    const isQuoted = (each: BranchCommit): boolean => subjectOf(each.message) === subject
    const targets = named.length > 0 || !subject ? named : [...ancestry(revert.parents)].filter(isQuoted).slice(0, 1)
    // A revert that waits on its own branch has not yet taken anything off the default one.
    return targets.filter(({ isOnHead }) => revert.isOnHead || !isOnHead)
  }

  const out = new Set<BranchCommit>()
  const copies = new Set<string>()
  // A rebase leaves older copies on another branch, and a backport makes newer ones. The merged one counts.
  for (const commit of commits.toSorted((a, b) => Number(b.isOnHead) - Number(a.isOnHead))) {
    const work = `${commit.writtenAt} ${commit.author} ${commit.message}`
    if (copies.has(work)) out.add(commit)
    copies.add(work)
  }
  for (const [index, commit] of commits.entries()) {
    const { message, parents } = commit
    if (out.has(commit) || !isRevert(message)) continue
    if (isRevert(message.split(SQUASHED, 1)[0] ?? '')) out.add(commit)
    // A merge repeats the words of the revert that it brings, which has its own turn.
    if (parents.length > 1) continue
    for (const target of targetsOf(commit, index))
      for (const undone of [target, ...broughtBy(target), ...(target.isOnHead ? squashedInto(target) : [])])
        out.add(undone)
  }
  const hasReverts = commits.some(({ message }) => isRevert(message))

  return {
    stands(commit) {
      if (out.has(commit)) return false
      const brought = hasReverts ? broughtBy(commit).filter(({ parents }) => parents.length < 2) : []
      return brought.length === 0 || brought.some((each) => !out.has(each))
    },
    // "Merge branch 'main' into <task id>" brings nothing for that task.
    wordsOf: ({ message, parents }) =>
      parents.length > 1 ? message.replace(/^(Merge .*) into .*/, '$1') : netWords(message),
  }
}
