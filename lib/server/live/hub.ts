import { ALL_PLANS, isOwnedByPlan, PLAN_SUBJECTS, type LiveMessage, type PlanSubject } from '@/lib/engine/live-message'
import type { Notice } from './announce'
import { PresenceRegistry } from './presence'

/** However busy a workspace is, its lists are fetched at most this often. */
const DIGEST_MS = 1_000

export interface Subscriber {
  workspaceId: string
  planKeys: string[]
  onMessage: (message: LiveMessage) => void
  /** Messages may have been missed. The subscriber is dropped, and must subscribe again and catch up. */
  onLost: () => void
}

/** Hands each notice to those of this instance's streams that it concerns. It reads nothing from the database. */
export class Hub {
  private readonly subscribers = new Set<Subscriber>()
  /** The workspaces that had a digest a moment ago, with what was touched since. */
  private readonly resting = new Map<string, Set<PlanSubject>>()
  private readonly presence = new PresenceRegistry((workspaceId, planKey, people) =>
    this.send({ topic: 'presence', planKey, people }, workspaceId, planKey),
  )

  constructor(private readonly tellInstances: (notices: Notice[]) => void) {}

  /** Whatever happened before, the first message makes the browser fetch it. */
  subscribe(subscriber: Subscriber): () => void {
    const { workspaceId, planKeys, onMessage } = subscriber
    this.subscribers.add(subscriber)
    onMessage({ topic: 'workspace', workspaceId })
    for (const planKey of planKeys.filter((key) => key !== ALL_PLANS))
      onMessage({ topic: 'presence', planKey, people: this.presence.on(workspaceId, planKey) })
    return () => this.subscribers.delete(subscriber)
  }

  hear(notice: Notice): void {
    if (notice.topic === 'rollCall') this.tellInstances(this.presence.all())
    else if (notice.topic === 'sighting') this.presence.note(notice)
    else if (notice.topic !== 'plan') this.send(notice, notice.workspaceId)
    else {
      this.send(notice, notice.workspaceId, notice.planKey)
      this.digest(notice.workspaceId, notice.touched ?? [...PLAN_SUBJECTS])
    }
  }

  lose(): void {
    for (const { onLost } of this.subscribers) onLost()
    this.subscribers.clear()
  }

  private digest(workspaceId: string, touched: PlanSubject[]): void {
    const gathering = this.resting.get(workspaceId)
    if (gathering) {
      for (const subject of touched) gathering.add(subject)
      return
    }
    this.send({ topic: 'plans', touched }, workspaceId, touched.every(isOwnedByPlan) ? ALL_PLANS : undefined)
    const since = new Set<PlanSubject>()
    this.resting.set(workspaceId, since)
    setTimeout(() => {
      this.resting.delete(workspaceId)
      if (since.size > 0) this.digest(workspaceId, [...since])
    }, DIGEST_MS).unref()
  }

  private send(message: LiveMessage, to: string, planKey?: string): void {
    for (const { workspaceId, planKeys, onMessage } of this.subscribers) {
      if (workspaceId === to && (planKey === undefined || planKeys.includes(planKey))) onMessage(message)
    }
  }
}
