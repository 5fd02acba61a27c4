import type { ReadOutput } from '@/app/api/read/reads'
import { paths } from '@/lib/client/paths'

export type Match = NonNullable<ReadOutput<'board'>['columns'][number]['plans'][number]['match']>

const VIEW_OF_PART: Record<string, string> = { request: 'scope', unit: 'design', delivery: 'plan' }

/** The place where the words were found, or else the plan. */
export function matchLink(workspace: string, { key, match }: { key: string; match: Match | null }): string {
  if (!match) return paths.plan(workspace, key)
  const [part = ''] = match.place.split('.')
  if (part === 'task') return paths.task(workspace, key, match.place.slice('task.'.length))
  return `${paths.plan(workspace, key, VIEW_OF_PART[part] ?? part)}?at=${encodeURIComponent(match.place)}`
}
