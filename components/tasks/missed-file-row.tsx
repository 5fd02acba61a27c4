import type { ReactNode } from 'react'
import { SourceLink } from '@/components/plan/editors/source-link'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { missedFileKey } from '@/lib/engine/tasks/omissions'
import { type MissedFile } from '@/lib/engine/tasks/commits'

/** A file that usually changes with those that the plan's commits changed. */
export function MissedFileRow({ file }: { file: MissedFile }): ReactNode {
  const { targetHead, canEdit, send } = usePlan()
  const { path, reason } = file
  const isNew = path.includes('*')
  return (
    <li className="flex items-center gap-2 text-xs">
      <div className="min-w-0 flex-1 wrap-anywhere">
        {isNew && 'A new file like '}
        <SourceLink path={path} commit={isNew ? null : targetHead.commit} />
        <p>{reason}.</p>
      </div>
      {canEdit && (
        <Button
          size="sm"
          aria-label={`Not needed: ${path}`}
          onClick={() => void send({ type: 'dismissFinding', key: missedFileKey(file), dismissed: true })}
        >
          Not needed
        </Button>
      )}
    </li>
  )
}
