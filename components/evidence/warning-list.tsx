import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Section } from '@/components/ui/section'
import type { Warning } from '@/lib/engine/gates/evidence'
import { ROWS } from './lists'

export function WarningList({ warnings }: { warnings: Warning[] }): ReactNode {
  if (warnings.length === 0) return null
  return (
    <Section minor title="Warnings" hint="These do not lower the confidence">
      <ul className={ROWS}>
        {warnings.map(({ subject, message }) => (
          <li key={subject} className="flex gap-2 px-3 py-2 text-xs">
            <TriangleAlert aria-hidden className="mt-0.5 size-3.5 shrink-0 text-warn" />
            <div className="min-w-0 gap-3 wrap-anywhere @2xl:flex">
              <p className="font-mono">{subject}</p>
              <p className="text-muted">{message}</p>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  )
}
