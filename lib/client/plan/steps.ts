import type { Patch } from '@/lib/engine/units/patch'

const MOST_STEPS = 100

/** Something that a person did and can take back. */
export interface Step {
  /** Completes "Undo …", such as "the removal of U2". */
  name: string
  patch: Patch
}

export interface Stacks {
  undo: Step[]
  redo: Step[]
}

export const NO_STEPS: Stacks = { undo: [], redo: [] }

/** One person's own steps in one plan. They last for as long as the tab does, whichever view is open. */
export class Steps {
  private static readonly kept = new Map<string, Steps>()
  private stacks = NO_STEPS
  private readonly listeners = new Set<() => void>()

  static of(personId: string, planId: string): Steps {
    // A server renders pages for everyone, and must keep nothing.
    if (typeof window === 'undefined') return new Steps()
    const key = `${personId} ${planId}`
    const steps = Steps.kept.get(key) ?? new Steps()
    Steps.kept.set(key, steps)
    return steps
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  readonly read = (): Stacks => this.stacks

  add(step: Step): void {
    this.set({ undo: [...this.stacks.undo, step].slice(-MOST_STEPS), redo: [] })
  }

  /** Passes the latest step of one stack to the other. */
  take(from: keyof Stacks): Step | undefined {
    const step = this.stacks[from].at(-1)
    const to = from === 'undo' ? 'redo' : 'undo'
    if (step) this.set({ ...this.stacks, [from]: this.stacks[from].slice(0, -1), [to]: [...this.stacks[to], step] })
    return step
  }

  /** For a step that was refused, so that those before it stay within reach. */
  drop(step: Step): void {
    const { undo, redo } = this.stacks
    this.set({ undo: undo.filter((each) => each !== step), redo: redo.filter((each) => each !== step) })
  }

  private set(stacks: Stacks): void {
    this.stacks = stacks
    for (const listener of this.listeners) listener()
  }
}
