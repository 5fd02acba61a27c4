import { useRouter } from 'next/navigation'
import { useQueryState } from 'nuqs'
import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { FormDialog } from '@/components/ui/form-dialog'
import { paths } from '@/lib/client/paths'
import { useSubmit } from '@/lib/client/use-submit'
import { GATE_RULES, type GateId } from '@/lib/engine/gates/gate'
import { lossesOfRevisit } from '@/lib/engine/gates/revisit-losses'
import { gatesInReach } from '@/lib/engine/gates/standing'
import { PHASE_NAMES } from '@/lib/engine/plan/phases'

function Question({ phase }: { phase: GateId }): ReactNode {
  const [, ask] = useQueryState('revisit')
  const { plan, rules, me, workspace, send } = usePlan()
  const router = useRouter()
  // The address changes only once the next page has loaded.
  const [isDone, setDone] = useState(false)
  const close = (): void => void ask(null)
  const { gates, justifications, holdsTasks } = lossesOfRevisit(plan, phase, { ...rules, actor: me })
  const { submit, busy, error } = useSubmit(
    () => send({ type: 'revisit', phase }, { quiet: true }),
    () => {
      setDone(true)
      // The address is written a moment later, which would cancel a navigation that had begun.
      void ask(null).then(() => router.push(paths.plan(workspace, plan.key)))
    },
  )
  if (isDone) return null
  return (
    <FormDialog
      title={`Go back to ${PHASE_NAMES[phase]}?`}
      description="Everything that is written stays."
      submitLabel="Go back"
      busy={busy}
      error={error}
      onSubmit={submit}
      onClose={close}
    >
      <ul className="list-disc space-y-1 pl-5">
        {justifications.map(({ id, author, gate, decision }) => (
          <li key={id} className="font-medium">
            {author.name}’s override of the {GATE_RULES[gate].name},{' '}
            {decision ? `which ${decision.by.name} approved` : 'which waits for approval'}, will no longer apply. Its
            reason is kept to send again.
          </li>
        ))}
        {gates.map((gate) => (
          <li key={gate}>The {GATE_RULES[gate].name} is reset, and must be passed again.</li>
        ))}
        {holdsTasks && <li>No task can start or finish until the Final check is passed again.</li>}
      </ul>
    </FormDialog>
  )
}

export function RevisitDialog(): ReactNode {
  const [asked] = useQueryState('revisit')
  const phase = gatesInReach(usePlan().plan).find((gate) => gate === asked)
  return phase && <Question phase={phase} />
}
