import type { Task } from '@/lib/engine/tasks/task'

const SLUG_CHARACTERS = 60

function slug(title: string, fallback: string): string {
  const plain = title
    .normalize('NFKD')
    .replace(/\p{M}|['’]/gu, '')
    .toLowerCase()
  const whole = plain.match(/[a-z\d]+/g)?.join('-') ?? fallback
  if (whole.length <= SLUG_CHARACTERS) return whole
  return whole.slice(0, SLUG_CHARACTERS + 1).replace(/-[^-]*$|.$/, '')
}

export const PLANS_INDEX = 'docs/plans/index.md'

export function planFileName(plan: { key: string; title: string }): string {
  return `${plan.key}-${slug(plan.title, 'plan')}.md`
}

export function artifactPath(key: string, kind: 'input' | 'scope' | 'research' | 'design'): string {
  return `docs/plans/.${kind}/${key}-${kind}.md`
}

export function taskPath(key: string, task: Pick<Task, 'label' | 'title'>): string {
  return `docs/tasks/${key}/${task.label}-${slug(task.title, 'task')}.md`
}
