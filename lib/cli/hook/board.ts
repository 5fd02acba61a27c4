import { setTimeout as sleep } from 'node:timers/promises'
import type { BoardAddress } from '@/lib/cli/board-address'
import { boardClient, type BoardClient } from '@/lib/cli/board-client'
import type { ImportedPlan } from '@/lib/engine/import/imported-plan'
import { Refused, type RefusalCode } from '@/lib/engine/refusal'
import { guardedPathFinder } from '@/lib/engine/reviews/guarded-paths'
import { verdictSchema, type Verdict } from '@/lib/engine/reviews/verdict'
import type { WorkTree } from '@/lib/repo/git/work-tree'
import { maskSecrets } from '@/lib/text/secrets'
import type { Outcome } from './answer'
import { findRepository, type BoardRepository } from './find-repository'
import { hashOf, policyMemory, type Memory, type Session, type Submitted } from './memory'
import { blocked, changesAsked, dropped, letThrough, stillWaiting } from './verdict-messages'

const WAIT_SECONDS = 25
/** Long enough for the board to restart. */
const AWAY_MS = 120_000
const RETRY_MS = 2_000

export interface BoardOptions {
  repository?: string
  targetBranch?: string
  /** Minutes. */
  wait: number
}

type Draft = Pick<Submitted, 'text' | 'title' | 'paths'>

function isRefusal(error: unknown, ...codes: RefusalCode[]): boolean {
  return error instanceof Refused && codes.includes(error.refusal.code)
}

function pathsOf({ tasks }: Pick<ImportedPlan, 'tasks'>): string[] {
  return [...new Set(tasks.flatMap(({ files }) => files.map(({ path }) => path)))]
}

function wordPairs(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  return new Set(words.slice(1).map((word, at) => `${words[at] ?? ''} ${word}`))
}

/** One session may plan several changes, and agents give many of them the same title. */
function isRevisionOf(earlier: Submitted, { text, title, paths }: Draft): boolean {
  if (earlier.isBeingMended) return true
  if (title !== '' && title === earlier.title && paths.some((path) => earlier.paths.includes(path))) return true
  const [before, now] = [wordPairs(earlier.text), wordPairs(text)]
  return [...now].filter((pair) => before.has(pair)).length > Math.max(before.size, now.size) / 2
}

/** One run of the hook's dealings with the board. */
export class Board {
  private readonly policy: ReturnType<typeof policyMemory>
  private readonly server: string
  private readonly call: BoardClient
  private found?: Promise<BoardRepository | null>

  constructor(
    address: BoardAddress,
    private readonly options: BoardOptions,
    private readonly session: Memory<Session>,
    private readonly tree: WorkTree,
  ) {
    this.server = address.origin
    // A repository's settings can name a proxy, which would then see the token.
    this.call = boardClient(address, { agent: false })
    this.policy = policyMemory(this.server, tree.root)
  }

  /** Submits a plan, and waits for as long as a sign-off holds it. */
  async review(text: string, plan: ImportedPlan, presentedAt: number): Promise<Outcome> {
    const hash = hashOf(text)
    // The plugin's hook and the repository's run side by side. One submits the plan, and both give its answer.
    return this.session.inTurn(hash, async () => {
      const { answered } = this.session.value
      if (answered?.plan === hash && answered.at > presentedAt) return answered.outcome
      const outcome = await this.submit(text, plan)
      this.session.update({ answered: { plan: hash, at: Date.now(), outcome } })
      return outcome
    })
  }

  private async submit(text: string, { title, tasks }: ImportedPlan): Promise<Outcome> {
    const draft = { text: maskSecrets(text), title, paths: pathsOf({ tasks }) }
    const last = this.session.value.submitted
    if (last && (last.server !== this.server || !isRevisionOf(last, draft))) this.session.update({ submitted: null })
    const repository = await this.repository()
    if (!repository) return { forPerson: `The plan stays here: this repository is not connected to ${this.server}.` }

    const earlier = await this.earlierVerdict()
    // Submitting asks the reviewers again, so what they said while nobody was listening comes first.
    const unheard = earlier && this.requestForChanges(earlier)
    if (unheard) return unheard
    const { targetBranch } = this.options
    const sent = {
      markdown: draft.text,
      repository: repository.id,
      targetBranch,
      plan: earlier?.id,
      wait: WAIT_SECONDS,
    }
    let verdict = await this.call('/submissions', verdictSchema, sent)
    const told = earlier ? (this.session.value.submitted?.told ?? []) : []
    const { id, needsSignOff } = verdict
    this.session.update({ submitted: { ...draft, server: this.server, id, needsSignOff, told, isBeingMended: false } })

    const deadline = Date.now() + this.options.wait * 60_000
    for (;;) {
      const outcome = this.outcomeOf(verdict, repository)
      if (outcome) return outcome
      if (Date.now() >= deadline) return stillWaiting(verdict)
      verdict = await this.nextVerdict(verdict, deadline)
      this.remember({ needsSignOff: verdict.needsSignOff })
    }
  }

  /** As far as is known, also when the board is away. */
  async isSignOffRequired(plan?: ImportedPlan): Promise<boolean> {
    await this.repository().catch(() => undefined)
    const { submitted } = this.session.value
    const { alwaysSignsOff, guarded } = this.policy.value
    const isGuarded = plan !== undefined && guarded.some(guardedPathFinder(pathsOf(plan)))
    return alwaysSignsOff || isGuarded || (submitted?.server === this.server && submitted.needsSignOff)
  }

  private repository(): Promise<BoardRepository | null> {
    return (this.found ??= findRepository(this.call, this.tree.root, this.options.repository).then((found) => {
      const guarded = found?.signOffRules.map(({ paths }) => paths) ?? []
      this.policy.update({ alwaysSignsOff: found?.signOff === 'always', guarded })
      return found
    }))
  }

  private remember(changes: Partial<Submitted>): void {
    const { submitted } = this.session.value
    if (submitted) this.session.update({ submitted: { ...submitted, ...changes } })
  }

  /** Null unless this revises a plan that is still open. */
  private async earlierVerdict(): Promise<Verdict | null> {
    const { submitted } = this.session.value
    if (!submitted) return null
    const verdict = await this.call(`/plans/${submitted.id}/verdict`, verdictSchema).catch((error: unknown) => {
      if (isRefusal(error, 'not_found')) return null
      throw error
    })
    return verdict?.status === 'done' || verdict?.status === 'dropped' ? null : verdict
  }

  private async nextVerdict({ id, revision }: Verdict, deadline: number): Promise<Verdict> {
    const giveUp = Math.min(deadline, Date.now() + AWAY_MS)
    for (;;) {
      const wait = Math.max(0, Math.min(WAIT_SECONDS, Math.ceil((deadline - Date.now()) / 1000)))
      try {
        return await this.call(`/plans/${id}/verdict?after=${revision}&wait=${wait}`, verdictSchema)
      } catch (error) {
        if (!isRefusal(error, 'unavailable', 'rate_limited') || Date.now() >= giveUp) throw error
        await sleep(RETRY_MS)
      }
    }
  }

  /** Sends the plan back unless the agent has had all of this news before. */
  private tellOnce(news: string[], outcome: Outcome): Outcome | null {
    const told = this.session.value.submitted?.told ?? []
    if (news.every((each) => told.includes(each))) return null
    this.remember({ told: [...new Set([...told, ...news])], isBeingMended: true })
    return outcome
  }

  private requestForChanges(verdict: Verdict): Outcome | null {
    // A sign-off is the last word.
    const requests = verdict.reviews.filter((review) => review.verdict === 'changes' && verdict.signedOffBy === null)
    const ids = requests.map(({ id }) => id)
    return this.tellOnce(ids, changesAsked(verdict))
  }

  /** Null while the hook should wait. */
  private outcomeOf(verdict: Verdict, repository: BoardRepository): Outcome | null {
    const { status, needsSignOff, message } = verdict
    if (status === 'dropped') return dropped(verdict)
    const request = this.requestForChanges(verdict)
    if (request) return request
    // Whether a plan is risky enough for a sign-off is not settled until it has been checked.
    const isHeld = needsSignOff || (status === 'checking' && repository.signOff !== 'never')
    if (status === 'ready' || status === 'done' || !isHeld) return letThrough(verdict, repository, this.tree)
    if (status !== 'blocked') return null
    const block = hashOf(message, this.session.value.submitted?.text ?? '')
    return this.tellOnce([block], blocked(verdict, repository, this.tree))
  }
}
