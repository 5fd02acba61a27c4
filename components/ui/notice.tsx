import { clsx } from 'clsx'
import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Tone } from './badge'

const LOOKS: Record<Tone, { icon: LucideIcon; box: string; colour: string }> = {
  neutral: { icon: Info, box: 'bg-sunken', colour: 'text-muted' },
  accent: { icon: Info, box: 'border-accent/25 bg-accent-soft', colour: 'text-accent' },
  good: { icon: CircleCheck, box: 'border-good/25 bg-good-soft', colour: 'text-good' },
  warn: { icon: TriangleAlert, box: 'border-warn/25 bg-warn-soft', colour: 'text-warn' },
  bad: { icon: CircleAlert, box: 'border-bad/25 bg-bad-soft', colour: 'text-bad' },
}

export function Notice({
  tone = 'neutral',
  title,
  actions,
  className,
  children,
}: {
  tone?: Tone
  title?: ReactNode
  actions?: ReactNode
  className?: string
  children?: ReactNode
}): ReactNode {
  const { icon: Icon, box, colour } = LOOKS[tone]
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={clsx('flex gap-2.5 rounded-lg border px-3 py-2.5', box, className)}
    >
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', colour)} />
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
        {title && <p className="font-medium">{title}</p>}
        {children && <div className="space-y-1">{children}</div>}
        {actions && <div className="flex flex-wrap gap-2 pt-1.5">{actions}</div>}
      </div>
    </div>
  )
}
