import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import type { Origin } from '@/lib/engine/import/imported-plan'
import { formatName } from '@/lib/formats/import/formats'

/** Stands over the artifacts of an imported plan, where an edit does less than it would in another. */
export function OriginNotice({ origin }: { origin: Origin }): ReactNode {
  return (
    <Notice title={`Imported from ${origin.name ?? 'pasted text'} (${formatName(origin.format)})`}>
      It keeps its own tasks, so editing a unit changes what the gate checks but makes no new task.
    </Notice>
  )
}
