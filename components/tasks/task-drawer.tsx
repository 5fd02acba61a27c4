import type { ReactNode } from 'react'
import { DriftNotice } from '@/components/drift/drift-notice'
import { ImportedText } from '@/components/imports/imported-text'
import { usePlan } from '@/components/plan/plan-context'
import { Dialog } from '@/components/ui/dialog'
import { Link } from '@/components/ui/link'
import { Markdown } from '@/components/ui/markdown'
import { Notice } from '@/components/ui/notice'
import { paths } from '@/lib/client/paths'
import { FILE_INTENTS } from '@/lib/engine/artifacts/design'
import { decisionsToFollow } from '@/lib/engine/engineering/engineering'
import { unitLabel } from '@/lib/engine/artifacts/design'
import { isBlank } from '@/lib/engine/limits'
import { dependenciesIn } from '@/lib/engine/tasks/prerequisites'
import { pathsOfTask } from '@/lib/engine/tasks/rounds'
import { STATUS_NAMES, stepsDoneOf, type Task } from '@/lib/engine/tasks/task'
import { taskBrief, type Step } from '@/lib/engine/tasks/task-brief'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { taskDesign } from '@/lib/formats/task-design'
import { listOf } from '@/lib/text/wording'
import { TaskCommits } from './task-commits'
import { TaskControls } from './task-controls'
import { TaskEditor } from './task-editor'
import type { TaskFacts } from './task-facts'
import { StatusIcon, TaskLabel, TickedText } from './task-marks'
import { useMoveTask } from './use-move-task'
import { useTaskAddress } from './task-address'

function TaskSteps({ task, steps }: { task: Task; steps: Step[] }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const isLocked = !canEdit || task.retired || holdOnWork(plan) !== null
  const [move, dialog] = useMoveTask(send)
  return (
    <>
      <ol className="-mx-2">
        {steps.map(({ name, text }, index) => (
          <li key={name}>
            <label className="flex cursor-pointer gap-2.5 rounded-md p-2 hover:bg-hover has-disabled:cursor-default has-disabled:bg-transparent">
              <input
                type="checkbox"
                aria-label={name}
                className="mt-0.5 size-4 shrink-0 cursor-[inherit]"
                checked={index < stepsDoneOf(task)}
                disabled={isLocked}
                onChange={({ target }) => move({ type: 'tickStep', taskId: task.id, step: name, done: target.checked })}
              />
              <span className="flex min-w-0 gap-x-2 max-sm:flex-col">
                <span className="w-16 shrink-0 font-medium">{name}</span>
                <span className="min-w-0">
                  <TickedText text={text} />
                </span>
              </span>
            </label>
          </li>
        ))}
      </ol>
      {dialog}
    </>
  )
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="space-y-1.5 pt-1 wrap-anywhere">
      <h3 className="text-xs font-medium text-muted">{title}</h3>
      {children}
    </section>
  )
}

function TaskLinks({ title, tasks }: { title: string; tasks: Task[] }): ReactNode {
  const { openTask } = useTaskAddress()
  if (tasks.length === 0) return null
  return (
    <Part title={title}>
      <ul className="-mx-2">
        {tasks.map((task) => (
          <li key={task.id}>
            <button
              type="button"
              className="flex h-7 w-full items-center gap-2 rounded-md px-2 text-left hover:bg-hover"
              onClick={() => openTask(task.label)}
            >
              <StatusIcon status={task.status} />
              <TaskLabel task={task} />
              <span className="truncate">{task.title}</span>
            </button>
          </li>
        ))}
      </ul>
    </Part>
  )
}

function Files({ task }: { task: Task }): ReactNode {
  const { plan, workspace, repositoryId } = usePlan()
  const commit = plan.gates.deliver.last?.commit
  const files = { ...task.files, test: task.test === null ? [] : [task.test] }
  return (
    <ul className="space-y-1">
      {FILE_INTENTS.flatMap((intent) =>
        files[intent].map((path) => (
          <li key={`${intent} ${path}`} className="flex gap-2 text-xs">
            <span className="w-12 shrink-0 text-muted capitalize">{intent}</span>
            {commit && (intent === 'modify' || intent === 'delete') && !/\/$|\*/.test(path) ? (
              <Link
                href={paths.file(workspace, repositoryId, { commit, path, branch: plan.targetBranch })}
                className="font-mono text-accent hover:underline"
              >
                {path}
              </Link>
            ) : (
              <span className="font-mono">{path}</span>
            )}
          </li>
        )),
      )}
    </ul>
  )
}

export function TaskDrawer({ task, facts }: { task: Task; facts: TaskFacts }): ReactNode {
  const { openTask } = useTaskAddress()
  const { plan, canEdit, send } = usePlan()
  const brief = taskBrief(plan, task)
  const { unit, steps, scenarios, dependencies, learnings, citations, testCommand } = brief
  const design = taskDesign(plan, task, brief)
  const decisions = decisionsToFollow(plan)
  const dependenciesOf = dependenciesIn(plan)
  const shared = facts.rounds
    .flatMap((round) => round.shared)
    .filter(({ tasks }) => tasks.some(({ id }) => id === task.id))
  return (
    <Dialog
      shape="drawer"
      title={task.title}
      description={[`${plan.key}-${task.label}`, unit && `Unit ${unitLabel(unit)}`, unit?.name]
        .filter(Boolean)
        .join(' · ')}
      onClose={() => openTask(null)}
    >
      <TaskControls key={task.id} task={task} />
      {task.retired && (
        <Notice title="Retired">Its criterion was dropped from the Design, so it no longer counts.</Notice>
      )}
      {task.statusReason && (
        <Notice tone={task.status === 'blocked' ? 'warn' : 'neutral'} title={STATUS_NAMES[task.status]}>
          <p className="whitespace-pre-wrap">{task.statusReason}</p>
        </Notice>
      )}
      <DriftNotice
        citations={citations}
        onConfirm={canEdit ? (citationId) => void send({ type: 'confirmCitation', citationId }) : undefined}
      />
      {task.criterion && (
        <Part title="Acceptance criterion">
          <p className="rounded-lg border bg-sunken px-3 py-2">
            <TickedText text={task.criterion} />
          </p>
        </Part>
      )}
      {!isBlank(task.goal) && (
        <Part title="Goal">
          <ImportedText text={task.goal} />
        </Part>
      )}
      <Part title="Steps">
        <TaskSteps task={task} steps={steps} />
        {testCommand && (
          <p className="text-xs text-muted">
            Run its test with <code className="rounded bg-hover px-1 font-mono text-ink">{testCommand}</code>
          </p>
        )}
      </Part>
      {pathsOfTask(task).length > 0 && (
        <Part title="Files">
          <Files task={task} />
          {shared.map(({ tasks, paths: files }) => (
            <p key={files[0]} className="text-xs text-warn">
              Shares {listOf(files, 3)} with{' '}
              {listOf(tasks.filter(({ id }) => id !== task.id).map(({ label }) => label))}, which can be done at the
              same time.
            </p>
          ))}
        </Part>
      )}
      {!task.retired && (
        <Part title="Commits">
          <TaskCommits task={task} backing={facts.backing.get(task.id)} />
        </Part>
      )}
      {!isBlank(task.notes ?? '') && (
        <Part title="Notes">
          <p className="whitespace-pre-wrap">
            <TickedText text={task.notes ?? ''} />
          </p>
        </Part>
      )}
      {scenarios.length > 0 && (
        <Part title="Test scenarios">
          <ul className="list-disc space-y-1 pl-4 marker:text-muted">
            {scenarios.map((scenario, index) => (
              <li key={index}>
                <TickedText text={scenario.replace(' -> ', ' → ')} />
              </li>
            ))}
          </ul>
        </Part>
      )}
      {design !== '' && (
        <Part title="Design">
          <Markdown text={design} />
        </Part>
      )}
      <TaskLinks title="Part of" tasks={facts.tasks.filter(({ id }) => id === task.parentId)} />
      <TaskLinks title="Subtasks" tasks={facts.tasks.filter(({ parentId }) => parentId === task.id)} />
      <TaskLinks title="Depends on" tasks={dependencies} />
      <TaskLinks title="Needed by" tasks={facts.tasks.filter((other) => dependenciesOf(other).includes(task.id))} />
      {decisions.length > 0 && (
        <Part title="Decisions">
          <ul className="list-disc space-y-1 pl-4 marker:text-muted">
            {decisions.map((decision) => (
              <li key={decision}>{decision}</li>
            ))}
          </ul>
        </Part>
      )}
      {learnings.length > 0 && (
        <Part title="Learnings">
          <ul className="list-disc space-y-1 pl-4 marker:text-muted">
            {learnings.map(({ path, summary }) => (
              <li key={path}>{summary}</li>
            ))}
          </ul>
        </Part>
      )}
      {canEdit && !task.retired && (
        <details className="border-t pt-3">
          <summary className="text-xs font-medium text-muted hover:text-ink">
            Edit its title, goal, test or notes
          </summary>
          <TaskEditor task={task} />
        </details>
      )}
    </Dialog>
  )
}
