import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import type { UnitFile } from '@/lib/engine/artifacts/design'
import { countOf } from '@/lib/text/wording'

interface Props {
  /** The commit or pull request that changes them, as people call it. */
  source: string
  files: UnitFile[]
  more: number
  onAccept: (paths: string[]) => void
}

/** Files that were changed outside the plan, each of which a member can accept into it. */
export function OutsideFiles({ source, files, more, onAccept }: Props): ReactNode {
  const { canEdit } = usePlan()
  if (files.length + more === 0) return null
  return (
    <ul aria-label={`Outside the plan in ${source}`} className="basis-full space-y-1 text-xs">
      {files.map(({ path, intent }) => (
        <li key={path} className="flex flex-wrap items-center gap-x-2">
          <span className="w-12 shrink-0 text-muted capitalize">{intent}</span>
          <span className="min-w-0 flex-1 basis-40 font-mono wrap-anywhere">{path}</span>
          {canEdit && (
            <Button size="sm" aria-label={`Accept into the plan: ${path}`} onClick={() => onAccept([path])}>
              Accept into the plan
            </Button>
          )}
        </li>
      ))}
      {more > 0 && <li className="text-muted">And {countOf(more, 'more file')}.</li>}
      {canEdit && files.length > 1 && (
        <li className="flex justify-end">
          <Button
            size="sm"
            aria-label={`Accept all of ${source} into the plan`}
            onClick={() => onAccept(files.map(({ path }) => path))}
          >
            Accept all
          </Button>
        </li>
      )}
    </ul>
  )
}
