import { paths } from '@/lib/client/paths'

export interface Range {
  from: number
  /** Left out for the plan as it stands. */
  to?: number
}

export function historyLink(workspace: string, key: string, range?: Range): string {
  const page = paths.plan(workspace, key, 'history')
  if (!range) return page
  return `${page}?from=${range.from}${range.to === undefined ? '' : `&to=${range.to}`}`
}
