import { ListChecks } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { countOf } from '@/lib/text/wording'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import { assess } from '@/lib/engine/plan/assess'
import type { Slicing } from '@/lib/engine/tasks/preview-slicing'
import { slicingWarnings } from '@/lib/engine/tasks/slicing-warnings'
import { ProposedSplits } from './slicing-notices'
import { TaskReview } from './task-review'

/** The question that every mode stops for. A plan that answered No can still change its mind here. */
export function SlicingQuestion({ slicing }: { slicing: Slicing }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const isDeclined = plan.slicing === 'declined'
  const [isReviewing, setReviewing] = useState(plan.mode === 'detailed' && !isDeclined)
  const [isCreating, setCreating] = useState(false)
  const { units, tasks } = slicing
  const count = countOf(tasks.length, 'task')
  const mayAnswer = lastGateSettled(plan)
  const warnings = slicingWarnings(units, tasks, assess(plan)?.tier.tier ?? null)

  async function create(): Promise<void> {
    setCreating(true)
    await send({ type: 'createTasks' })
    setCreating(false)
  }

  return (
    <div className="mx-auto max-w-3xl space-y-3">
      <section className="flex gap-4 rounded-lg border bg-raised p-4 sm:p-5">
        <span className="hidden size-10 shrink-0 items-center justify-center rounded-lg border bg-sunken sm:flex">
          <ListChecks aria-hidden className="size-5 text-muted" />
        </span>
        <div className="min-w-0 flex-1">
          <h2 className="text-base font-semibold">
            {isDeclined ? 'This plan stands without tasks' : `Create ${count}?`}
          </h2>
          <p className="text-muted">
            {isDeclined
              ? `You can still create ${count}, one for each acceptance criterion.`
              : `One for each acceptance criterion in ${countOf(units.length, 'unit')}, each with its own test.`}
            {!mayAnswer && ' The Final check must pass first.'}
          </p>
          <div className="mt-4 flex flex-wrap gap-2">
            {canEdit && (
              <Button variant="primary" disabled={!mayAnswer} busy={isCreating} onClick={() => void create()}>
                {isDeclined ? 'Create the tasks' : 'Yes, create the tasks'}
              </Button>
            )}
            <Button aria-expanded={isReviewing} onClick={() => setReviewing(!isReviewing)}>
              {isReviewing ? 'Hide the review' : 'Review'}
            </Button>
            {canEdit && !isDeclined && (
              <Button variant="ghost" disabled={!mayAnswer} onClick={() => void send({ type: 'declineTasks' })}>
                No, leave it without tasks
              </Button>
            )}
          </div>
        </div>
      </section>
      {(!isDeclined || isReviewing) && (
        <>
          <ProposedSplits slicing={slicing} />
          {warnings.length > 0 && (
            <Notice>
              {warnings.map((warning) => (
                <p key={warning}>{warning}</p>
              ))}
            </Notice>
          )}
        </>
      )}
      {isReviewing && <TaskReview plan={{ ...plan, tasks, design: plan.design && { ...plan.design, units } }} />}
    </div>
  )
}
