import type { Plan } from '@/lib/engine/plan/plan'
import { liveTasks } from '@/lib/engine/tasks/task'
import { engineeringFiles } from '@/lib/formats/engineering/engineering-files'
import { artifactMarkdown, inputMarkdown } from './artifact-markdown'
import { groundingJson } from './gate-records'
import { interviewFiles } from './interview-files'
import { planDocument } from './plan-document'
import type { PlanFile } from './plan-file'
import { artifactPath, planFileName, PLANS_INDEX, taskPath } from './plan-paths'
import { updatePlansIndex } from './plans-index'
import { holdOfIndex, updateTaskIndex } from './task-index'
import { taskMarkdown } from './task-markdown'

/** The files of all the artifacts that the plan has so far. */
export function planFiles(plan: Plan): PlanFile[] {
  const { key } = plan
  const document = planDocument(plan)
  const tasks = liveTasks(plan.tasks)
  const files: PlanFile[] = [
    { path: PLANS_INDEX, content: plan.delivery ? updatePlansIndex('', document).content : '' },
    { path: `docs/plans/${planFileName(plan)}`, content: artifactMarkdown(plan, 'delivery') },
    { path: artifactPath(key, 'input'), content: inputMarkdown(plan) },
    ...(['scope', 'research', 'design'] as const).map((kind) => ({
      path: artifactPath(key, kind),
      content: artifactMarkdown(plan, kind),
    })),
    { path: `docs/plans/.grounding/${key}.json`, content: groundingJson(plan) },
    ...engineeringFiles(plan),
    ...interviewFiles(plan),
    {
      path: `docs/tasks/${key}/index.md`,
      content: tasks.length > 0 ? updateTaskIndex('', plan, holdOfIndex(plan)).content : '',
    },
    ...tasks.map((task) => ({
      path: taskPath(key, task),
      content: taskMarkdown(plan, task, document.tier ?? undefined),
    })),
  ]
  return files.filter(({ content }) => content !== '')
}
