import { Check, Minus } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { actualWork, changesOutside, type ActualWork } from '@/lib/engine/tasks/actual-work'
import { countOf } from '@/lib/text/wording'
import type { TaskFacts } from './task-facts'
import { TaskLabel, TickedText } from './task-marks'

const PLACE_NAMES: Record<ActualWork['place'], string> = {
  nowhere: 'No commit',
  branch: 'On a branch',
  merged: 'Merged',
}

function Mark({ name, isMet, words }: { name: string; isMet: boolean; words: string }): ReactNode {
  const Icon = isMet ? Check : Minus
  return (
    <li className="flex gap-1.5 text-xs">
      <Icon aria-hidden className={`mt-0.5 size-3.5 shrink-0 ${isMet ? 'text-good' : 'text-warn'}`} />
      <span className="min-w-0 wrap-anywhere">
        <span className="font-mono">{name}</span> <span className="text-muted">{words}</span>
      </span>
    </li>
  )
}

/** Each planned file and symbol of a task, and whether its commits brought it. */
export function WorkMarks({ work: { changed, untouched, symbols } }: { work: ActualWork }): ReactNode {
  return (
    <ul aria-label="Planned and actual" className="space-y-0.5 empty:hidden">
      {changed.map((path) => (
        <Mark key={path} name={path} isMet words="changed" />
      ))}
      {untouched.map((path) => (
        <Mark key={path} name={path} isMet={false} words="untouched" />
      ))}
      {symbols.map(({ name, found }) => (
        <Mark key={name} name={name} isMet={found} words={found ? 'added' : 'not found'} />
      ))}
    </ul>
  )
}

/** For a plan that is done: what it said would change, beside what did. */
export function PlannedAndActual({ facts }: { facts: TaskFacts }): ReactNode {
  const { plan } = usePlan()
  // A plan that 0.1.0 closed has no record of which files its commits changed.
  const isKnown = plan.commits.every(({ mergedAt }) => mergedAt !== undefined)
  if (plan.status !== 'done' || !isKnown) return null
  const rows = facts.tasks
    .filter(({ status, arrivedDone }) => status !== 'skipped' && !arrivedDone)
    .map((task) => ({ task, work: actualWork(task, facts.backing.get(task.id)) }))
  const planned = new Set(rows.flatMap(({ work }) => [...work.changed, ...work.untouched]))
  const changed = new Set(rows.flatMap(({ work }) => work.changed))
  const outside = new Set(changesOutside(plan).flatMap(({ files }) => files.map(({ path }) => path)))
  return (
    <section aria-labelledby="planned-and-actual" className="rounded-lg border">
      <header className="flex flex-wrap items-baseline gap-x-3 px-3 py-2">
        <h3 id="planned-and-actual" className="font-medium">
          Planned and actual
        </h3>
        <p className="text-muted">
          {changed.size} of {countOf(planned.size, 'planned file')} changed
          {outside.size > 0 && `, and ${outside.size} outside the plan`}.
        </p>
      </header>
      <ul tabIndex={0} aria-label="Work by task" className="max-h-96 divide-y overflow-y-auto border-t">
        {rows.map(({ task, work }) => (
          <li key={task.id} className="grid gap-x-4 gap-y-1 px-3 py-2 sm:grid-cols-2">
            <div>
              <p className="wrap-anywhere">
                <TaskLabel task={task} /> <TickedText text={task.title} />
              </p>
              <p className="text-xs text-muted">{PLACE_NAMES[work.place]}</p>
            </div>
            <WorkMarks work={work} />
          </li>
        ))}
      </ul>
    </section>
  )
}
