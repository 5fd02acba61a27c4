import type { CommandInput } from '@/lib/engine/plan/decide'
import { versionOf } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { Refused, type Refusal } from '@/lib/engine/refusal'
import { newId } from '@/lib/client/new-id'
import { mayPass } from '@/lib/client/reach-server'

/** What was typed into a field and is not saved yet. */
export interface Edit {
  value: unknown
  /** The field's version when the typing began. */
  version: number
  /** Why the server would not take it. It stays on screen until it is mended or dropped. */
  refusal: Refusal | null
}

export interface SessionState {
  edits: Readonly<Record<string, Edit>>
  /** Sent, or about to be, and not answered yet. */
  commands: readonly CommandInput[]
  /** The server is not answering, and is being tried again. */
  waiting: boolean
}

/** A command without an answer yet. Under its key it can be sent again after a reload. */
export interface KeptCommand {
  command: CommandInput
  idempotencyKey: string
}

export interface SessionPorts {
  /** Answers with the plan after the command, or throws `Refused`. */
  deliver: (command: CommandInput, idempotencyKey: string) => Promise<Plan>
  keep: (edits: SessionState['edits']) => void
  keepCommands: (commands: readonly KeptCommand[]) => void
  pause: (milliseconds: number) => Promise<void>
}

export const IDLE: SessionState = { edits: {}, commands: [], waiting: false }
const SAVE_AFTER_MS = 700
const RETRY_MS = 2_000

/** One person's changes to one plan, on their way to the server: in order, once each, and never dropped. */
export class PlanSession {
  private state = IDLE
  private readonly listeners = new Set<() => void>()
  private queue: Promise<unknown> = Promise.resolve()
  private unanswered: readonly KeptCommand[] = []
  private saveTimer: ReturnType<typeof setTimeout> | undefined

  constructor(private readonly ports: SessionPorts) {}

  readonly snapshot = (): SessionState => this.state

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  /** `version` is the field's version as it is on screen. */
  change(field: string, value: unknown, version: number): void {
    this.setEdit(field, { value, version: this.state.edits[field]?.version ?? version, refusal: null })
    clearTimeout(this.saveTimer)
    this.saveTimer = setTimeout(() => void this.save(), SAVE_AFTER_MS)
  }

  /** Takes up edits from before a reload. */
  restore(edits: SessionState['edits']): void {
    for (const [field, edit] of Object.entries(edits))
      this.setEdit(field, this.state.edits[field] ?? { ...edit, refusal: null })
    void this.save()
  }

  /** Settles a clash in favour of what was typed here. */
  insist(field: string): void {
    const edit = this.state.edits[field]
    if (edit) this.setEdit(field, { ...edit, version: edit.refusal?.current?.version ?? edit.version, refusal: null })
    void this.save()
  }

  drop(field: string): void {
    this.setEdit(field, null)
  }

  save(): Promise<void> {
    clearTimeout(this.saveTimer)
    return this.inTurn(async () => {
      for (const field of Object.keys(this.state.edits)) await this.saveField(field)
    })
  }

  /** What was typed is saved first, so that a gate checks what is on screen. Null means accepted. */
  async send(command: CommandInput, idempotencyKey = newId()): Promise<Refusal | null> {
    this.setCommands([...this.unanswered, { command, idempotencyKey }])
    void this.save()
    const outcome = await this.inTurn(async (): Promise<Plan | Refused> => {
      const movesOn = command.type === 'advance' || command.type === 'skipGate' || command.type === 'justify'
      return movesOn && Object.values(this.state.edits).some(({ refusal }) => refusal)
        ? new Refused({ code: 'conflict', message: 'One of your edits is not saved. Mend or drop it first.' })
        : this.deliver(command, idempotencyKey)
    })
    this.setCommands(this.unanswered.filter((other) => other.idempotencyKey !== idempotencyKey))
    return outcome instanceof Refused ? outcome.refusal : null
  }

  private async saveField(field: string): Promise<void> {
    const sent = this.state.edits[field]
    if (!sent || sent.refusal) return
    const outcome = await this.deliver({ type: 'edit', field, value: sent.value, version: sent.version })
    const latest = this.state.edits[field]
    if (!latest) return
    if (outcome instanceof Refused) {
      if (latest === sent) this.setEdit(field, { ...latest, refusal: outcome.refusal })
    } else if (latest === sent) this.drop(field)
    // Typing went on meanwhile. A higher version than this save made is someone else's, and must clash.
    else this.setEdit(field, { ...latest, version: Math.min(versionOf(outcome, field), sent.version + 1) })
  }

  /** A request that got no answer may have landed, so it is repeated under the same key. */
  private async deliver(command: CommandInput, idempotencyKey = newId()): Promise<Plan | Refused> {
    for (;;) {
      try {
        const plan = await this.ports.deliver(command, idempotencyKey)
        this.set({ waiting: false })
        return plan
      } catch (error) {
        if (!(error instanceof Refused)) throw error
        this.set({ waiting: mayPass(error) })
        if (!mayPass(error)) return error
        await this.ports.pause(RETRY_MS)
      }
    }
  }

  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.queue.then(work, work)
    this.queue = result
    return result
  }

  private setEdit(field: string, edit: Edit | null): void {
    const { [field]: _replaced, ...others } = this.state.edits
    this.set({ edits: edit ? { ...others, [field]: edit } : others })
    this.ports.keep(this.state.edits)
  }

  private setCommands(unanswered: readonly KeptCommand[]): void {
    this.unanswered = unanswered
    this.set({ commands: unanswered.map(({ command }) => command) })
    this.ports.keepCommands(unanswered)
  }

  private set(change: Partial<SessionState>): void {
    this.state = { ...this.state, ...change }
    for (const listener of this.listeners) listener()
  }
}
