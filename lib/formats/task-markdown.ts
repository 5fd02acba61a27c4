import type { PlanTier } from '@/lib/engine/artifacts/delivery'
import { decisionsToFollow } from '@/lib/engine/engineering/engineering'
import { isBlank } from '@/lib/engine/limits'
import { assess } from '@/lib/engine/plan/assess'
import type { Plan } from '@/lib/engine/plan/plan'
import { isFinished, STATUS_NAMES, type Task } from '@/lib/engine/tasks/task'
import { EFFORT, taskBrief, testNameOf, type TaskBrief } from '@/lib/engine/tasks/task-brief'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { listOf } from '@/lib/text/wording'
import { citedPlace } from './artifact-markdown'
import { escapedCode, inline, leading } from './markdown/escape'
import { writeProse } from './markdown/prose'
import { bullets, markdownFile, section } from './markdown/write'
import { taskDesign } from './task-design'

function notesOf(plan: Plan, task: Task, brief: TaskBrief): string[] {
  const { unit, learnings, risks, citations, removedPaths, rules, testCommand } = brief
  const problem = plan.scope?.problem ?? ''
  const hold = plan.slicing === 'created' && !isFinished(task.status) && holdOnWork(plan)
  return [
    ...(hold ? [`**On hold.** ${hold}`] : []),
    ...(task.statusReason === null ? [] : [`${STATUS_NAMES[task.status]}: ${inline(task.statusReason)}`]),
    ...(task.notes ?? '').split('\n').flatMap((line) => (isBlank(line) ? [] : leading(line.trim()))),
    ...removedPaths.map((path) => `${escapedCode(path)} was removed from the plan. Leave it out.`),
    ...(plan.targetBranch ? [`Start from the branch ${escapedCode(plan.targetBranch)}, and merge into it.`] : []),
    ...(plan.folders
      ? [
          `Keep your changes inside ${listOf(
            plan.folders.map((folder) => escapedCode(`${folder}/`)),
            Infinity,
          )}.`,
        ]
      : []),
    ...(rules.length > 0 ? [`Follow the repository’s rules in ${listOf(rules.map(escapedCode), Infinity)}.`] : []),
    ...(testCommand === null ? [] : [`Run its test with ${escapedCode(testCommand)}.`]),
    `Put ${escapedCode(`${plan.key}-${task.label}`)} in each commit’s message.`,
    `Plan: ${inline(plan.title)}`,
    ...(isBlank(problem) ? [] : [`Problem: ${inline(problem.trim())}`]),
    ...(unit && !isBlank(unit.name) ? [`Unit: ${inline(unit.name.trim())}`] : []),
    ...citations.map(
      (citation) => `Relies on ${citedPlace(citation)}${citation.drift ? '. **Those lines have changed since.**' : ''}`,
    ),
    ...risks.map(({ risk, impact, mitigation }) => `Risk (${impact}): ${inline(risk)} — ${inline(mitigation)}`),
    ...decisionsToFollow(plan).map((decision) => `Decision ${inline(decision)}`),
    ...learnings.map(({ summary, path }) => `Learning: ${inline(summary)} (${escapedCode(path)})`),
  ]
}

/** An imported task's goal has many lines, which an agent should read as lines. */
function goalText(goal: string): string {
  return goal.includes('\n') && goal === goal.trim() ? writeProse(goal) : leading(goal)
}

/** A task's file. Give `tier` when writing many, to have it worked out once. */
export function taskMarkdown(plan: Plan, task: Task, tier: PlanTier = assess(plan)?.tier.tier ?? 'standard'): string {
  const brief = taskBrief(plan, task)
  const fullId = ({ label }: Task): string => `${plan.key}-${label}`
  const { create, modify, delete: deleted } = task.files
  const fields = {
    id: fullId(task),
    title: task.title,
    'plan-id': plan.key,
    unit: task.unitLabel,
    tier,
    status: task.status,
    priority: task.priority,
    dependencies: brief.dependencies.map(fullId),
    files: {
      create,
      modify,
      delete: deleted.length === 0 ? undefined : deleted,
      test: task.test === null ? [] : [task.test],
    },
    'test-name': testNameOf(plan, task) ?? undefined,
    'estimated-effort': EFFORT[tier],
    timestamp: plan.updatedAt,
  }
  const criterion = task.criterion ?? task.title
  const fallback = brief.unit?.stage === 3 ? [] : [`The criterion holds: the change is in place -> ${criterion}`]
  const steps = brief.steps.map(({ name, text }, index) => `${index + 1}. **${name}:** ${inline(text)}`)
  const dependencies = brief.dependencies.map(
    (other) => `${fullId(other)}: this task builds on “${inline(other.title)}”`,
  )
  return markdownFile(fields, `${task.label} — ${inline(task.title)}`, [
    // An imported task may have nothing but its title.
    section('Goal', goalText(isBlank(task.goal) ? task.title : task.goal), ''),
    section('Acceptance Criterion', leading(criterion)),
    section('Design', taskDesign(plan, task, brief)),
    section('Steps', steps.join('\n')),
    section('Test Scenarios', bullets((brief.scenarios.length > 0 ? brief.scenarios : fallback).map(leading))),
    section('Acceptance Criteria', `- [${task.status === 'completed' ? 'x' : ' '}] ${inline(criterion)}`),
    section('Dependencies', bullets(dependencies), 'None'),
    section('Notes', bullets(notesOf(plan, task, brief))),
  ])
}
