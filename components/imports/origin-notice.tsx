import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import type { Origin } from '@/lib/engine/import/imported-plan'
import { formatName } from '@/lib/formats/import/formats'

/** Stands over the artifacts of an imported plan. */
export function OriginNotice({ origin }: { origin: Origin }): ReactNode {
  return (
    <Notice title={`Imported from ${origin.name ?? 'pasted text'} (${formatName(origin.format)})`}>
      Each of its tasks is a criterion of a unit, so editing the units changes the tasks.
    </Notice>
  )
}
