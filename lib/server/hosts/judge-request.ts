import type { UnitFile } from '@/lib/engine/artifacts/design'
import type { Verdict } from '@/lib/engine/hosts/pull-request'
import type { Plan } from '@/lib/engine/plan/plan'
import { backingOf, backs } from '@/lib/engine/tasks/commits'
import { bringsWhole, mergedPaths } from '@/lib/engine/tasks/follow-merges'
import { pathsOfTask } from '@/lib/engine/tasks/rounds'
import { liveTasks } from '@/lib/engine/tasks/task'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import type { JudgedPlan, Judgement } from '@/lib/formats/host/judgement'
import { outsidePaths, withoutPlanFiles } from '@/lib/grounding/verify/planned-work'
import { plannedPaths } from '@/lib/server/tasks/own-commits'
import { isRevert, takesWorkOut } from '@/lib/server/tasks/standing-work'
import { countOf } from '@/lib/text/wording'
import type { KnownRequest } from './known-requests'
import { requestLinks } from './request-work'

function judgePlan(plan: Plan, known: KnownRequest, changed: string[], ownBranch: string): JudgedPlan {
  const links = new Map(requestLinks(plan, known, changed).map((link) => [link.taskId, link]))
  const backing = backingOf(plan)
  const undoes = known.commits.length > 0 && known.commits.every(({ message }) => takesWorkOut(message))
  const tasks = liveTasks(plan.tasks)
    .filter(({ status }) => status !== 'skipped')
    .map((task) => {
      const link = links.get(task.id)
      const isChanged = link !== undefined && backs(link)
      const isBacked = isChanged && !undoes
      const brought = [...(isBacked ? (link.paths ?? []) : []), ...mergedPaths(task, plan.commits)]
      // Someone else's early tick must not hold this pull request up.
      const isClaimed = link !== undefined || known.request.branch.endsWith(plan.key)
      return {
        task,
        isBacked,
        isUndone: isChanged && undoes,
        isWhole: bringsWhole(task, brought),
        untouched: pathsOfTask(task).filter((path) => !brought.includes(path)),
        isFalseTick:
          isClaimed && !isChanged && pathsOfTask(task).length > 0 && backing.get(task.id)?.flag === 'tick-without-code',
      }
    })
  const mergeCounts = plan.status === 'open' && known.request.base === (plan.targetBranch ?? ownBranch)
  return { plan, isApproved: holdOnWork(plan) === null, mergeCounts, tasks }
}

/** A plan that is done approves no new code. It still takes its own files, a revert, and what was under way. */
function isOverFor(plan: Plan, { request, commits }: KnownRequest, changed: string[]): boolean {
  if (plan.status !== 'done') return plan.status !== 'open'
  return (
    withoutPlanFiles(changed, new Set()).length > 0 &&
    !commits.every(({ message }) => isRevert(message)) &&
    !plan.commits.some(({ pullRequest }) => pullRequest === request.number)
  )
}

/** It holds nothing that a person typed, since a host takes only 140 plain characters. */
function verdictOf(plans: JudgedPlan[], outside: UnitFile[] | null, ended?: Plan, misplaced?: Plan): Verdict {
  if (ended)
    return {
      result: 'failed',
      summary: `The plan ${ended.key} is ${ended.status}. Reopen it, or make a new plan for this change.`,
    }
  if (misplaced)
    return { result: 'failed', summary: `The plan ${misplaced.key} is for another branch than this goes into.` }
  if (outside === null) return { result: 'pending', summary: 'Its commits have not been fetched yet.' }
  if (outside.length > 0 && plans.every(({ plan }) => plan.design))
    return { result: 'failed', summary: `It changes ${countOf(outside.length, 'file')} outside the plan.` }
  const held = plans.find(({ isApproved }) => !isApproved)?.plan
  if (held) {
    const wait = held.reviewing.signOffDue ? 'waits for its sign-off' : 'is not approved yet'
    return { result: 'pending', summary: `The plan ${held.key} ${wait}.` }
  }
  const tasks = plans.flatMap((each) => each.tasks)
  const falseTicks = tasks.filter(({ isFalseTick }) => isFalseTick).length
  if (falseTicks > 0)
    return { result: 'failed', summary: `${countOf(falseTicks, 'task is', 'tasks are')} ticked with no commit yet.` }
  const backed = tasks.filter(({ isBacked }) => isBacked).length
  const work = backed === 0 ? '' : ` This has work for ${backed} of ${countOf(tasks.length, 'task')}.`
  return { result: 'passed', summary: `The plan is approved, and nothing here lies outside it.${work}` }
}

/** How an open pull request stands against the plans that it names. `ownBranch` is the repository's. */
export function judgeRequest(plans: Plan[], known: KnownRequest, ownBranch: string): Judgement {
  const files = known.changes?.head === known.request.head ? known.changes.files : null
  const changed = files?.map(({ path }) => path) ?? []
  const strays = new Set(outsidePaths(new Set(plans.flatMap(plannedPaths)), changed))
  const outside = files?.flatMap(({ path, kind }) => (strays.has(path) ? { path, intent: kind } : [])) ?? null
  const judged = plans.map((plan) => judgePlan(plan, known, changed, ownBranch))
  const ended = plans.find((plan) => isOverFor(plan, known, changed))
  // Any other base may be a step on the way, as in a stack of pull requests.
  const misplaced = plans.find(
    ({ targetBranch = ownBranch }) => known.request.base === ownBranch && targetBranch !== ownBranch,
  )
  return { verdict: verdictOf(judged, outside, ended, misplaced), plans: judged, outside: outside ?? [] }
}
