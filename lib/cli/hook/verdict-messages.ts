import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Verdict } from '@/lib/engine/reviews/verdict'
import type { WorkTree } from '@/lib/repo/git/work-tree'
import { shortened } from '@/lib/text/wording'
import type { Outcome } from './answer'
import type { BoardRepository } from './find-repository'

const NOTE_CHARACTERS = 4_000

/** Requests for changes come first, since a long message loses its end. */
function remarks({ reviews, comments }: Verdict): string[] {
  const said = reviews
    .filter(({ note }) => note.trim() !== '')
    .toSorted((a, b) => b.verdict.localeCompare(a.verdict))
    .map(({ by, verdict, note }) => {
      return `- ${by} ${verdict === 'changes' ? 'asked for changes' : 'approved'}: ${shortened(note, NOTE_CHARACTERS)}`
    })
  return [...said, ...comments.map(({ by, about, text }) => `- ${by} commented on ${about}: ${text}`)]
}

/** The hook saw the work tree, and the board sees what has been pushed. */
function differences(
  { commit, refuted, targetBranch }: Verdict,
  { branch }: BoardRepository,
  { root, head }: WorkTree,
): string[] {
  if (commit === null) return []
  const checked = `${targetBranch ?? branch ?? 'its branch'} at ${commit.slice(0, 7)}`
  const lines = refuted.map(({ path, intent, reason }) => {
    const isHere = existsSync(resolve(root, path))
    if (isHere === (intent === 'create')) return `- ${path}: ${reason}`
    return isHere
      ? `- ${path} is in the work tree, but not in ${checked}, which the board checks. Push it there first.`
      : `- ${path} is not in the work tree, but is in ${checked}, which the board checks. Pull it, or push its removal.`
  })
  if (head === null || head === commit) return lines
  return [...lines, `The board checked ${checked}, and this work tree is at ${head.slice(0, 7)}.`]
}

export function changesAsked(verdict: Verdict): Outcome {
  const opening = `A reviewer of plan ${verdict.id} asks for changes (${verdict.url}). Revise the plan to meet them, then present all of it again.`
  return {
    sendBack: [opening, ...remarks(verdict)].join('\n'),
    forPerson: `A reviewer asked for changes to the plan: ${verdict.url}`,
  }
}

export function blocked(verdict: Verdict, repository: BoardRepository, tree: WorkTree): Outcome {
  const opening = `The plan needs a sign-off, which nobody can give while the board’s check blocks it. Mend it and present it again. If it is right as it is, tell your user to push what is missing or to ask for an override at ${verdict.url}; presenting the same plan again then waits for the sign-off.`
  return {
    sendBack: [opening, verdict.message, ...differences(verdict, repository, tree)].join('\n'),
    forPerson: `The board’s check blocks the plan: ${verdict.url}`,
  }
}

export function dropped({ id, url, message }: Verdict): Outcome {
  return {
    sendBack: `Plan ${id} was dropped on the board (${url}). ${message} Do not start the work. Ask your user what to do.`,
    forPerson: `The plan was dropped on the board: ${url}`,
  }
}

export function stillWaiting({ id, url, message }: Verdict): Outcome {
  return {
    sendBack: `Plan ${id} has not been signed off yet (${url}). ${message} Do not start the work. Tell your user, and present the same plan again when they say so.`,
    forPerson: `The plan still waits for its sign-off: ${url}`,
  }
}

export function letThrough(verdict: Verdict, repository: BoardRepository, tree: WorkTree): Outcome {
  const { id, url, status, message, signedOffBy } = verdict
  const lines = [
    signedOffBy === null ? `The plan is on the board: ${url}` : `${signedOffBy} signed the plan off: ${url}`,
    ...(status === 'ready' ? [] : [message]),
    ...differences(verdict, repository, tree),
    ...remarks(verdict),
  ]
  const work =
    status === 'ready'
      ? ` If your user approves it and you have the groundplan tools, take each of its tasks with claim_next_task and finish it with report_progress.`
      : ''
  return { forPerson: lines.join('\n'), forAgent: [`This is plan ${id} in Groundplan.${work}`, ...lines].join('\n') }
}
