import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Link } from '@/components/ui/link'
import { paths } from '@/lib/client/paths'

/** A path that opens in the file viewer, at the commit that it was read at. */
export function SourceLink({
  path,
  commit,
  lines,
}: {
  path: string
  commit: string | null
  lines?: [number, number]
}): ReactNode {
  const { plan, workspace, repositoryId } = usePlan()
  const look = 'font-mono text-xs text-muted wrap-anywhere'
  if (commit === null) return <span className={look}>{path}</span>
  return (
    <Link
      href={paths.file(workspace, repositoryId, { commit, path, lines, branch: plan.targetBranch })}
      className={`${look} hover:text-ink hover:underline`}
    >
      {path}
      {lines && `:${lines[0]}`}
    </Link>
  )
}
