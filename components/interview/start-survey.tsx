import { MessagesSquare } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import type { Plan } from '@/lib/engine/plan/plan'
import { useSendAndOpen } from './use-send-and-open'

export const SURVEY_PITCH =
  'For a new product or a large feature, the full interview asks about it step by step, in plain words. It needs no technical knowledge.'

export function maySurvey({ phase, interview }: Plan): boolean {
  return phase === 'discover' && interview?.kind !== 'survey' && !interview?.offer
}

export function StartSurvey({
  variant = 'ghost',
  className,
}: {
  variant?: 'ghost' | 'secondary'
  className?: string
}): ReactNode {
  const { plan, canEdit, unsaved } = usePlan()
  const sendAndOpen = useSendAndOpen()
  if (!canEdit || !maySurvey(plan)) return null
  return (
    <Button
      size="sm"
      variant={variant}
      className={className}
      icon={MessagesSquare}
      title={SURVEY_PITCH}
      busy={unsaved.commands.some(({ type }) => type === 'startSurvey')}
      onClick={() => void sendAndOpen({ type: 'startSurvey' }, 'interview')}
    >
      Take the full interview
    </Button>
  )
}
