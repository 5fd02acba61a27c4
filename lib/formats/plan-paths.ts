import { slug } from '@/lib/engine/slug'
import type { Task } from '@/lib/engine/tasks/task'

export const PLANS_INDEX = 'docs/plans/index.md'

export function planFileName(plan: { key: string; title: string }): string {
  return `${plan.key}-${slug(plan.title, 'plan')}.md`
}

export function artifactPath(key: string, kind: 'input' | 'scope' | 'research' | 'design'): string {
  return `docs/plans/.${kind}/${key}-${kind}.md`
}

export function taskPath(key: string, task: Pick<Task, 'label' | 'title'>): string {
  // The first hyphen ends the label, and an imported one may have its own.
  return `docs/tasks/${key}/${task.label.replaceAll('-', '_')}-${slug(task.title, 'task')}.md`
}
