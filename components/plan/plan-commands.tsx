import { useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { maySurvey } from '@/components/interview/start-survey'
import { useSendAndOpen } from '@/components/interview/use-send-and-open'
import { usePaletteCommands, type PaletteCommand } from '@/components/shell/palette-commands'
import { enforcementOf, GATE_RULES, type GateId } from '@/lib/engine/gates/gate'
import { firstOpenGate } from '@/lib/engine/gates/standing'
import { PHASE_NAMES } from '@/lib/engine/plan/plan'
import { JustifyDialog } from './gates/justify-dialog'
import { usePlan } from './plan-context'
import { useRevisit } from './use-revisit'

const SKIP_PREFIX = /^\s*skip_grounding\s*:?\s*/i

/** The plan's commands in the palette: `revisit <phase>`, `SKIP_GROUNDING: <reason>` and the survey. */
export function PlanCommands(): ReactNode {
  const { plan, rules, send } = usePlan()
  const { phases, revisit } = useRevisit()
  const sendAndOpen = useSendAndOpen()
  const [form, setForm] = useState<{ gate: GateId; reason: string } | null>(null)
  const gate = firstOpenGate(plan, rules.policy)

  async function justify(open: GateId, reason: string): Promise<void> {
    const refusal = await send({ type: 'justify', gate: open, reason })
    // The form keeps what was typed.
    if (refusal) setForm({ gate: open, reason })
    else toast.success('Sent for approval.')
  }

  function skipCommand(open: GateId, typed: string): PaletteCommand {
    const reason = SKIP_PREFIX.test(typed) ? typed.replace(SKIP_PREFIX, '') : null
    const base = {
      id: 'skip-grounding',
      hint: 'SKIP_GROUNDING: reason',
      always: reason === null ? undefined : (true as const),
    }
    const { name } = GATE_RULES[open]
    if (enforcementOf(open, rules.policy) !== 'mandatory') {
      return {
        ...base,
        label: `Skip ${name}`,
        run: () => void send({ type: 'skipGate', gate: open, reason: reason ?? '' }),
      }
    }
    return {
      ...base,
      label: `Ask to skip ${name}`,
      run: () => (reason === null ? setForm({ gate: open, reason: '' }) : void justify(open, reason)),
    }
  }

  usePaletteCommands((typed) => [
    ...(gate ? [skipCommand(gate, typed)] : []),
    ...phases.map((phase) => ({
      id: `revisit-${phase}`,
      label: `Revisit ${PHASE_NAMES[phase]}`,
      run: () => revisit(phase),
    })),
    ...(maySurvey(plan)
      ? [{ id: 'survey', label: 'Take the survey', run: () => void sendAndOpen({ type: 'startSurvey' }, 'interview') }]
      : []),
  ])
  return form && <JustifyDialog gate={form.gate} initial={form.reason} onClose={() => setForm(null)} />
}
