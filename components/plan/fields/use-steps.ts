import { useLayoutEffect, useRef } from 'react'
import { toast } from 'sonner'
import { usePlan } from '@/components/plan/plan-context'
import { newId } from '@/lib/client/new-id'
import type { SendOptions } from '@/lib/client/outbox/outbox'
import { Steps, type Stacks, type Step } from '@/lib/client/plan/steps'
import { commandSchema, decide, type CommandInput } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Refusal } from '@/lib/engine/refusal'
import { patchOfStep, reversed } from '@/lib/engine/units/patch'

/** Each step's message takes the place of the last, so its Undo always means the step that it names. */
const TOAST = 'step'

export interface StepWords {
  /** Completes "Undo …". */
  name: string
  /** Shown with an Undo button. */
  done: string
}

interface StepActions {
  steps: Steps
  /** The plan on screen now, for a caller that has waited for something. */
  currentPlan: () => Plan
  /** Sends a command that can be undone. */
  perform: (command: CommandInput, words: StepWords, options?: SendOptions) => Promise<Refusal | null>
  /** Makes an edit undoable that the caller is about to save through its field. */
  remember: (field: string, value: unknown, words: StepWords) => void
  retrace: (way: keyof Stacks) => void
}

export function useSteps(): StepActions {
  const context = usePlan()
  const latest = useRef(context)
  useLayoutEffect(() => void (latest.current = context))
  const { send, me, plan: shown } = context
  const steps = Steps.of(me.id, shown.id)

  async function sendStep(step: Step | null, command: CommandInput, options?: SendOptions): Promise<Refusal | null> {
    const refusal = await send(command, options)
    if (refusal && step) {
      steps.drop(step)
      toast.dismiss(TOAST)
    }
    return refusal
  }

  function announce(message: string, way: keyof Stacks): void {
    const label = way === 'undo' ? 'Undo' : 'Redo'
    toast(message, {
      id: TOAST,
      action: {
        label,
        onClick(event) {
          // It stays open, to offer the way back.
          event.preventDefault()
          retrace(way)
        },
      },
    })
  }

  function retrace(way: keyof Stacks): void {
    const step = steps.take(way)
    if (!step) return
    announce(`${way === 'undo' ? 'Undid' : 'Redid'} ${step.name}.`, way === 'undo' ? 'redo' : 'undo')
    void sendStep(step, { type: way, step: step.name, patch: way === 'undo' ? reversed(step.patch) : step.patch })
  }

  /** The browser runs the same rules as the server, so it knows all that a command will change. */
  function note(input: CommandInput, { name, done }: StepWords): Step | null {
    const { plan, rules } = latest.current
    const command = commandSchema.safeParse(input).data
    const result = command && decide(plan, command, { ...rules, actor: me, now: plan.updatedAt, newId })
    const patch = result?.ok && patchOfStep(plan, result.value.plan, input.type === 'edit' ? input.field : undefined)
    if (!patch) return null
    const step = { name, patch }
    steps.add(step)
    announce(done, 'undo')
    return step
  }

  return {
    steps,
    currentPlan: () => latest.current.plan,
    perform: (command, words, options) => sendStep(note(command, words), command, options),
    remember(field, value, words) {
      note({ type: 'edit', field, value, version: latest.current.plan.fieldVersions[field] ?? 0 }, words)
    },
    retrace,
  }
}
