import { useMemo, useState, type ReactNode } from 'react'
import { toast } from 'sonner'
import { Difference } from '@/components/history/difference'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Field, Textarea } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import { useKeptText } from '@/lib/client/use-kept-text'
import type { CommandInput } from '@/lib/engine/plan/decide'
import { seenOf } from '@/lib/engine/reviews/seen'
import { awaitsSignOff, whyCannotSignOff } from '@/lib/engine/reviews/sign-off'
import { sameJson } from '@/lib/engine/same-json'

/** Approves, signs off or asks for changes. The verdict is on the text that was there when the form appeared. */
export function VerdictForm({ onGiven, children }: { onGiven?: () => void; children?: ReactNode }): ReactNode {
  const { plan, rules, me, send, unsaved } = usePlan()
  const now = useMemo(() => ({ seen: seenOf(plan), revision: plan.revision }), [plan])
  const [{ seen, revision }, setRead] = useState(now)
  const keptAs = `review:${plan.id}`
  const [note, setNote] = useKeptText(keptAs)
  const [error, setError] = useState<string | null>(null)
  const signs = awaitsSignOff(plan, rules.policy) && whyCannotSignOff(plan, me.id, rules) === null
  const isBusy = unsaved.commands.some(({ type }) => type === 'review' || type === 'signOff')

  async function give(command: CommandInput, done: string): Promise<void> {
    const refusal = await send(command, { keptAs, quiet: true })
    setError(refusal?.message ?? null)
    if (refusal) return
    toast.success(done)
    onGiven?.()
  }

  const approve = (): Promise<void> =>
    signs
      ? give({ type: 'signOff', note, seen }, 'Signed off.')
      : give({ type: 'review', verdict: 'approved', note, seen }, 'Approved.')

  return (
    <div className="space-y-3">
      <Field label="Note" hint="Needed when you ask for changes." error={error}>
        {(control) => <Textarea {...control} value={note} onChange={({ target }) => setNote(target.value)} />}
      </Field>
      {sameJson(seen, now.seen) ? (
        <div className="flex flex-wrap gap-2">
          <Button variant="primary" disabled={isBusy} onClick={() => void approve()}>
            {!signs ? 'Approve' : me.id === plan.createdBy.id ? 'Sign off my own plan' : 'Sign off'}
          </Button>
          <Button
            disabled={isBusy}
            onClick={() => void give({ type: 'review', verdict: 'changes', note, seen }, 'You asked for changes.')}
          >
            Ask for changes
          </Button>
          {children}
        </div>
      ) : (
        <>
          <Notice tone="warn">The plan has changed since you opened this.</Notice>
          <Difference from={revision} />
          <Button
            onClick={() => {
              setRead(now)
              setError(null)
            }}
          >
            I have read the change
          </Button>
        </>
      )}
    </div>
  )
}
