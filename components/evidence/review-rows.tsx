import { clsx } from 'clsx'
import { Check, CircleHelp, CirclePlus, TriangleAlert, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import type { Contradiction, FileChange, FileVerdict, Omission } from '@/lib/engine/gates/review'
import { FileLink, PathText } from './file-link'

/** How a member answers a finding. */
export interface Mending {
  mend: (unitId: string, change: FileChange) => void
  dismiss: (finding: FileVerdict | Omission) => void
}

interface RowProps {
  /** Left out for someone who cannot edit the plan. */
  mending?: Mending
  /** The design has been changed to answer it since it was found. */
  isMended?: boolean
}

const LOOKS: Record<FileVerdict['standing'], { icon: LucideIcon; colour: string; name: string }> = {
  supported: { icon: Check, colour: 'text-good', name: 'Supported' },
  doubtful: { icon: CircleHelp, colour: 'text-muted', name: 'In doubt' },
  stray: { icon: TriangleAlert, colour: 'text-warn', name: 'May not belong' },
}

function Row({
  icon: Icon,
  colour,
  subject,
  note,
  reason,
  isMended,
  children,
}: {
  icon: LucideIcon
  colour: string
  subject: ReactNode
  note?: string
  reason: string
  isMended?: boolean
  children?: ReactNode
}): ReactNode {
  return (
    <li className="flex gap-2 px-3 py-1.5">
      <Icon aria-hidden className={clsx('mt-1.25 size-3.5 shrink-0', colour)} />
      <div className="min-w-0 flex-1 items-center gap-3 @xl:flex">
        <div className="min-w-0 flex-1">
          <div className="flex min-h-6 flex-wrap items-center gap-x-2">
            {subject}
            {note && <span className="text-xs text-muted">{note}</span>}
          </div>
          <p className="text-xs wrap-anywhere text-muted">{reason}</p>
        </div>
        <div className="flex shrink-0 gap-1.5 py-1 empty:hidden">
          {isMended ? (
            <Badge tone="good" icon={Check}>
              Changed
            </Badge>
          ) : (
            children
          )}
        </div>
      </div>
    </li>
  )
}

export function VerdictRow({ file, mending, isMended }: RowProps & { file: FileVerdict }): ReactNode {
  const { unitId, unitLabel, path, intent, standing, reason } = file
  const { name, ...look } = LOOKS[standing]
  const subject = <PathText path={path} />
  return (
    <Row {...look} subject={subject} note={`${name} · ${unitLabel}`} reason={`${reason}.`} isMended={isMended}>
      {mending && standing !== 'supported' && (
        <>
          <Button
            size="sm"
            aria-label={`Remove ${path} from ${unitLabel}`}
            onClick={() => mending.mend(unitId, { remove: { path, intent }, add: [] })}
          >
            Remove
          </Button>
          <Button size="sm" variant="ghost" aria-label={`Keep ${path}`} onClick={() => mending.dismiss(file)}>
            Keep
          </Button>
        </>
      )}
    </Row>
  )
}

export function OmissionRow({ omission, mending, isMended }: RowProps & { omission: Omission }): ReactNode {
  const { unitId, unitLabel, path, intent, reason, isLikely } = omission
  const isNew = intent === 'create'
  return (
    <Row
      icon={CirclePlus}
      colour={isLikely ? 'text-warn' : 'text-muted'}
      subject={isNew ? <PathText path={path} /> : <FileLink path={path} />}
      note={isNew ? 'A new file is probably missing' : isLikely ? 'Probably missing' : 'Worth a look'}
      reason={`${reason}.`}
      isMended={isMended}
    >
      {mending && (
        <>
          <Button
            size="sm"
            aria-label={`Add ${path} to ${unitLabel}`}
            onClick={() => mending.mend(unitId, { remove: null, add: [{ path, intent }] })}
          >
            Add
          </Button>
          <Button size="sm" variant="ghost" aria-label={`Dismiss ${path}`} onClick={() => mending.dismiss(omission)}>
            Dismiss
          </Button>
        </>
      )}
    </Row>
  )
}

export function ContradictionRow({ found, mending, isMended }: RowProps & { found: Contradiction }): ReactNode {
  const { kind, unitId, subject, message, fix } = found
  const shown = kind === 'empty-criterion' ? `“${subject}”` : <PathText path={subject} />
  return (
    <Row icon={TriangleAlert} colour="text-bad" subject={shown} reason={message} isMended={isMended}>
      {mending && fix && unitId !== null && (
        <Button size="sm" aria-label={`${fix.label}: ${subject}`} onClick={() => mending.mend(unitId, fix)}>
          {fix.label}
        </Button>
      )}
    </Row>
  )
}
