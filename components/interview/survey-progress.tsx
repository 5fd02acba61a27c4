import { clsx } from 'clsx'
import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { progressOf, sectionsOf } from '@/lib/engine/interview/interview-step'
import { interviewOf, questionsOf } from '@/lib/engine/interview/questions'
import { SECTION_NAMES } from '@/lib/engine/interview/topics'

export function SurveyProgress(): ReactNode {
  const { plan } = usePlan()
  const { confirmed } = interviewOf(plan)
  const { section: current, percent } = progressOf(plan)
  return (
    <div className="sticky top-0 z-10 space-y-1.5 bg-canvas py-2">
      <div className="flex items-center gap-3 text-xs text-muted">
        <ol aria-label="Sections" className="flex flex-1 flex-wrap gap-x-4">
          {sectionsOf(questionsOf(plan)).map((section) => (
            <li
              key={section}
              aria-current={section === current && percent < 100}
              className={clsx(
                'flex items-center gap-1',
                section === current ? 'font-medium text-ink' : 'max-sm:hidden',
              )}
            >
              {confirmed.includes(section) && (
                <Check role="img" aria-label="Confirmed" className="size-3 text-accent" />
              )}
              {SECTION_NAMES[section]}
            </li>
          ))}
        </ol>
        <span className="tabular-nums">{percent}%</span>
      </div>
      <div role="progressbar" aria-label="Survey" aria-valuenow={percent} className="h-1 rounded-full bg-hover">
        <div className="h-full rounded-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
      </div>
    </div>
  )
}
