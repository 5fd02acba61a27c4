import { newId } from '@/lib/client/new-id'
import { mayPass } from '@/lib/client/reach-server'
import { Refused, type Refusal } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import { isEdit, typedIn, type Change, type Edit, type Entry, type PlanAddress } from './entry'
import { Records, type Store } from './records'

export interface OutboxPorts {
  store: () => Store
  /** Throws `Refused` unless the change has landed. */
  deliver: (entry: Entry) => Promise<void>
}

export interface SendOptions {
  /** The key of the kept text that the change was typed as. */
  keptAs?: string
  /** The caller shows a refusal beside the text. */
  quiet?: boolean
}

interface Sender {
  answer: Promise<Outcome>
  resolve: (outcome: Outcome) => void
  /** False once there has been a wait, since its form may have closed meanwhile. */
  showsRefusal: boolean
}

/** `isKept`: the refused change stays in the outbox, where its author is shown it. */
export type Outcome = { refusal: Refusal; isKept: boolean } | null

const SAVE_AFTER_MS = 700
const RETRY_MS = 2_000
/** These pass a gate on the plan as it is stored, which must be the plan on screen. */
const MOVES_ON = new Set<Change['type']>(['advance', 'skipGate', 'justify'])

export function inOrder(entries: ReadonlyMap<string, Entry>): Entry[] {
  return [...entries.values()].sort((a, b) => a.at - b.at)
}

function isSameField(entry: Entry, plan: PlanAddress, field: string): entry is Entry<Edit> {
  return entry.plan.id === plan.id && isEdit(entry) && entry.change.field === field
}

/**
 * All that one person has typed and the server does not have yet: text in forms, and changes that are sent in order, once each.
 * It lives in the browser's storage, so every tab shows it and any of them sends it.
 */
export class Outbox {
  readonly entries: Records<Entry>
  readonly texts: Records<string>
  /** The server is not taking changes, and is being tried again. */
  isWaiting = false
  private readonly listeners = new Set<() => void>()
  private readonly senders = new Map<string, Sender>()
  private isTyping = false
  private sending: Promise<void> | null = null
  private timer: ReturnType<typeof setTimeout> | undefined

  constructor(
    personId: string,
    private readonly ports: OutboxPorts,
  ) {
    const notify = (): void => this.notify()
    this.entries = new Records(ports.store, `groundplan:${personId}:change:`, notify)
    this.texts = new Records(ports.store, `groundplan:${personId}:text:`, notify)
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  /** Takes in what other tabs wrote. They send it themselves, unless they have been closed. */
  refresh(): void {
    this.entries.read()
    this.texts.read()
    for (const id of this.senders.keys()) {
      const entry = this.entries.all().get(id)
      if (!entry) this.answer(id, null)
      else if (entry.refusal) this.answer(id, { refusal: entry.refusal, isKept: true })
    }
    if (!this.next()) this.setWaiting(false)
    else if (!this.isTyping) this.flushIn(RETRY_MS)
  }

  /** `edit` names the value and version that are on screen as its base. It is sent once the typing pauses. */
  type(plan: PlanAddress, edit: Edit): void {
    const queue = inOrder(this.entries.all())
    const earlier = queue.findLast((entry) => isSameField(entry, plan, edit.field))
    const isOvertaken = earlier && queue.some((entry) => entry.at > earlier.at && !isEdit(entry))
    if (earlier?.state === 'refused' || (earlier?.state === 'new' && !isOvertaken)) {
      this.replace(earlier, { ...earlier.change, value: edit.value }, earlier.refusal)
    } else this.add(plan, { ...edit, version: earlier?.change.version ?? edit.version }, null)
    this.isTyping = true
    this.flushIn(SAVE_AFTER_MS)
  }

  /** Asking again for what was asked last, and has no answer yet, is one change. */
  send(plan: PlanAddress, change: Change, { keptAs, quiet = false }: SendOptions = {}): Promise<Outcome> {
    const queue = inOrder(this.entries.all())
    for (const { id } of queue.filter((each) => each.state === 'refused' && each.keptAs === keptAs))
      this.entries.delete(id)
    const last = queue.at(-1)
    const isRepeat = last && last.state !== 'refused' && sameJson([last.plan, last.change], [plan, change])
    const { id } = isRepeat ? last : this.add(plan, change, keptAs ?? null)
    let resolve: Sender['resolve'] = () => undefined
    const answer = new Promise<Outcome>((given) => (resolve = given))
    const sender = this.senders.get(id) ?? { answer, resolve, showsRefusal: quiet || keptAs === undefined }
    this.senders.set(id, sender)
    void this.flush()
    return sender.answer
  }

  /** Sends a refused change again, as it was or as its author has settled it. Null gives it up. */
  settle(entry: Entry, change: Change | null): void {
    if (change) this.replace(entry, change, null)
    else this.remove(entry)
    void this.flush()
  }

  /** The kept texts that no change carries yet, with their keys. */
  unsentTexts(): [string, string][] {
    const carried = new Set([...this.entries.all().values()].map(({ keptAs }) => keptAs))
    return [...this.texts.all()].filter(([key]) => !carried.has(key) && !key.startsWith('choice:'))
  }

  clear(): void {
    this.refresh()
    for (const records of [this.entries, this.texts]) for (const name of records.all().keys()) records.delete(name)
  }

  /** Ends when all is sent or refused, or the server does not answer. */
  flush(): Promise<void> {
    clearTimeout(this.timer)
    this.isTyping = false
    return (this.sending ??= this.sendAll())
  }

  private async sendAll(): Promise<void> {
    // Lets the caller finish first, and `sending` be set.
    await Promise.resolve()
    try {
      for (let entry = this.next(); entry; entry = this.next()) {
        // Typing that went on meanwhile waits for its pause.
        if (this.isTyping && entry.state === 'new' && isEdit(entry)) return
        await this.sendOne(entry)
        if (!this.isWaiting) continue
        for (const sender of this.senders.values()) sender.showsRefusal = false
        this.flushIn(RETRY_MS)
        return
      }
    } finally {
      this.sending = null
    }
  }

  private async sendOne(entry: Entry): Promise<void> {
    const { id, plan, change } = entry
    if (entry.state === 'new') this.entries.set(id, { ...entry, state: 'tried' })
    try {
      const isHeld = (other: Entry): boolean => other.plan.id === plan.id && isEdit(other) && other.state === 'refused'
      if (MOVES_ON.has(change.type) && [...this.entries.all().values()].some(isHeld))
        throw new Refused({ code: 'conflict', message: 'One of your edits is not saved. Correct or discard it first.' })
      await this.ports.deliver(entry)
      this.setWaiting(false)
      this.remove(entry)
      this.answer(id, null)
    } catch (error) {
      if (!(error instanceof Refused)) throw error
      this.setWaiting(mayPass(error) || error.refusal.code === 'unauthenticated')
      if (!this.isWaiting) this.refuse(entry, error.refusal)
    }
  }

  private refuse(entry: Entry, refusal: Refusal): void {
    const { id, plan } = entry
    this.entries.read()
    const isKept = this.entries.all().has(id) && !this.senders.get(id)?.showsRefusal
    this.answer(id, { refusal, isKept })
    if (!isKept) {
      this.entries.delete(id)
      return
    }
    const typedOn = isEdit(entry)
      ? inOrder(this.entries.all())
          .filter((other) => other.id !== id)
          .filter((other) => isSameField(other, plan, entry.change.field))
      : []
    const latest = typedOn.at(-1)
    if (latest && isEdit(entry)) {
      // They build on what did not land, so they start from where it did.
      this.replace(entry, { ...entry.change, value: latest.change.value }, refusal)
      for (const other of typedOn) this.entries.delete(other.id)
    } else this.entries.set(id, { ...entry, state: 'refused', refusal })
  }

  private next(): Entry | undefined {
    this.entries.read()
    return inOrder(this.entries.all()).find(({ state }) => state !== 'refused')
  }

  private add(plan: PlanAddress, change: Change, keptAs: string | null): Entry {
    const at = Math.max(Date.now(), ...[...this.entries.all().values()].map((entry) => entry.at + 1))
    const entry: Entry = { id: newId(), at, plan, change, keptAs, state: 'new', refusal: null }
    this.entries.set(entry.id, entry)
    return entry
  }

  /** Under a new key, since another tab may be sending the old one. */
  private replace(entry: Entry, change: Change, refusal: Refusal | null): void {
    const id = newId()
    this.entries.set(id, { ...entry, id, change, state: 'new', refusal })
    this.entries.delete(entry.id)
  }

  private remove({ id, keptAs, change }: Entry): void {
    if (keptAs !== null && this.texts.all().get(keptAs) === typedIn(change)) this.texts.delete(keptAs)
    this.entries.delete(id)
  }

  private answer(id: string, outcome: Outcome): void {
    this.senders.get(id)?.resolve(outcome)
    this.senders.delete(id)
  }

  private flushIn(milliseconds: number): void {
    clearTimeout(this.timer)
    this.timer = setTimeout(() => void this.flush(), milliseconds)
  }

  private setWaiting(isWaiting: boolean): void {
    if (isWaiting === this.isWaiting) return
    this.isWaiting = isWaiting
    this.notify()
  }

  private notify(): void {
    for (const listener of this.listeners) listener()
  }
}
