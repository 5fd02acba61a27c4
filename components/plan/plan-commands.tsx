import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { maySurvey } from '@/components/interview/start-survey'
import { useSendAndOpen } from '@/components/interview/use-send-and-open'
import { justificationKey, JustifyDialog } from '@/components/plan/gates/justify-dialog'
import { RevisitDialog } from '@/components/plan/gates/revisit-dialog'
import { usePaletteCommands, type PaletteCommand } from '@/components/shell/palette-commands'
import { useOutbox } from '@/lib/client/outbox/use-outbox'
import { enforcementOf, GATE_RULES, type GateId } from '@/lib/engine/gates/gate'
import { firstOpenGate, hasFailed } from '@/lib/engine/gates/standing'
import { PHASE_NAMES } from '@/lib/engine/plan/phases'
import { usePlan } from './plan-context'
import { useRevisit } from './use-revisit'

const SKIP_PREFIX = /^\s*skip_grounding\s*:?\s*/i

/** The plan's commands in the palette: `revisit <phase>`, `SKIP_GROUNDING: <reason>` and the full interview. */
export function PlanCommands(): ReactNode {
  const { plan, rules, send } = usePlan()
  const { phases, revisit } = useRevisit()
  const sendAndOpen = useSendAndOpen()
  const [form, setForm] = useState<GateId | null>(null)
  const { texts } = useOutbox()
  const gate = firstOpenGate(plan, rules.policy)

  async function justify(open: GateId, reason: string): Promise<void> {
    const keptAs = justificationKey(plan, open)
    if (reason !== '') texts.set(keptAs, reason)
    const refusal = await send({ type: 'justify', gate: open, reason }, { keptAs, quiet: true })
    if (refusal) {
      toast.error(refusal.message)
      setForm(open)
    } else toast.success('Sent for approval.')
  }

  /** An override is offered once the check has failed. Its typed command works at any time. */
  function skipCommands(open: GateId, typed: string): PaletteCommand[] {
    const reason = SKIP_PREFIX.test(typed) ? typed.replace(SKIP_PREFIX, '') : null
    const base = {
      id: 'skip-grounding',
      hint: 'SKIP_GROUNDING: reason',
      always: reason === null ? undefined : (true as const),
    }
    const { name } = GATE_RULES[open]
    if (enforcementOf(open, rules.policy) !== 'mandatory') {
      const skip = (): void => void send({ type: 'skipGate', gate: open, reason: reason ?? '' })
      return [{ ...base, label: `Skip the ${name}`, run: skip }]
    }
    if (reason === null && !hasFailed(plan, open, rules.policy)) return []
    const ask = (): void => (reason === null ? setForm(open) : void justify(open, reason))
    return [{ ...base, label: `Ask to override the ${name}`, run: ask }]
  }

  usePaletteCommands((typed) => [
    ...(gate ? skipCommands(gate, typed) : []),
    ...phases.map((phase) => ({
      id: `revisit-${phase}`,
      label: `Go back to ${PHASE_NAMES[phase]}`,
      hint: `revisit ${phase}`,
      run: () => revisit(phase),
    })),
    ...(maySurvey(plan)
      ? [
          {
            id: 'survey',
            label: 'Take the full interview',
            run: () => void sendAndOpen({ type: 'startSurvey' }, 'interview'),
          },
        ]
      : []),
  ])
  return form ? <JustifyDialog gate={form} onClose={() => setForm(null)} /> : <RevisitDialog />
}
