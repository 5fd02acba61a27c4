import type { Present } from '@/lib/engine/live/presence'
import { sameJson } from '@/lib/engine/same-json'
import type { Sighting } from './announce'

interface Entry {
  sighting: Sighting
  endsAt: number
  timer: NodeJS.Timeout
}

/** Who is on which plan. It lives in each instance's memory, and nowhere else. */
export class PresenceRegistry {
  private readonly plans = new Map<string, Map<string, Entry>>()

  constructor(private readonly onChange: (workspaceId: string, planKey: string, people: Present[]) => void) {}

  /** A tab that has left keeps its entry for the lease, so that a late report cannot bring it back. */
  note(sighting: Sighting): void {
    const { person, tab, turn, leaseMs } = sighting
    const name = `${person.id} ${tab}`
    this.change(sighting, (tabs) => {
      const known = tabs.get(name)
      if (known && known.sighting.turn >= turn) return
      clearTimeout(known?.timer)
      const timer = setTimeout(() => this.change(sighting, (later) => later.delete(name)), leaseMs).unref()
      tabs.set(name, { sighting, endsAt: Date.now() + leaseMs, timer })
    })
  }

  on(workspaceId: string, planKey: string): Present[] {
    const people = new Map<string, Present>()
    for (const { sighting } of this.plans.get(`${workspaceId} ${planKey}`)?.values() ?? []) {
      const { person, here, field } = sighting
      if (!here) continue
      const fields = new Set(people.get(person.id)?.fields)
      people.set(person.id, { ...person, fields: [...(field === null ? fields : fields.add(field))] })
    }
    return [...people.values()]
  }

  /** Every sighting, with what is left of its lease. */
  all(): Sighting[] {
    return [...this.plans.values()].flatMap((tabs) =>
      [...tabs.values()].map(({ sighting, endsAt }) => ({ ...sighting, leaseMs: endsAt - Date.now() })),
    )
  }

  private change({ workspaceId, planKey }: Sighting, work: (tabs: Map<string, Entry>) => unknown): void {
    const place = `${workspaceId} ${planKey}`
    const before = this.on(workspaceId, planKey)
    const tabs = this.plans.get(place) ?? new Map<string, Entry>()
    work(tabs)
    if (tabs.size > 0) this.plans.set(place, tabs)
    else this.plans.delete(place)
    const after = this.on(workspaceId, planKey)
    if (!sameJson(before, after)) this.onChange(workspaceId, planKey, after)
  }
}
