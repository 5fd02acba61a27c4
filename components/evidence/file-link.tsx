'use client'

import { clsx } from 'clsx'
import { createContext, use, type ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { paths } from '@/lib/client/paths'

/** Where the files of a run can be read. */
export const FilePlace = createContext<{
  workspace: string
  repositoryId: string
  commit: string | null
  branch?: string
} | null>(null)

/** A path whose folders give way first when there is no room for it. */
export function PathText({ path, className }: { path: string; className?: string }): ReactNode {
  const nameAt = path.replace(/\/$/, '').lastIndexOf('/') + 1
  return (
    <span title={path} className={clsx('inline-flex max-w-full min-w-0 font-mono text-xs', className)}>
      <span className="truncate text-muted">{path.slice(0, nameAt)}</span>
      <span className="max-w-full shrink-0 truncate">{path.slice(nameAt)}</span>
    </span>
  )
}

export function FileLink({ path, lines }: { path: string; lines?: [number, number] }): ReactNode {
  const place = use(FilePlace)
  if (!place?.commit) return <PathText path={path} />
  return (
    <Link
      href={paths.file(place.workspace, place.repositoryId, {
        commit: place.commit,
        branch: place.branch,
        path,
        lines,
      })}
      aria-label={path}
      className="inline-flex min-h-6 max-w-full min-w-0 items-center hover:text-accent"
    >
      <PathText path={path} />
    </Link>
  )
}
