import { CircleAlert, CircleCheck, Contrast, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { CONFIDENCE_NAMES, type Confidence } from '@/lib/engine/gates/gate'
import { Badge, type Tone } from './badge'

export const CONFIDENCE_LOOK: Record<Confidence, { tone: Tone; icon: LucideIcon }> = {
  HIGH: { tone: 'good', icon: CircleCheck },
  MEDIUM: { tone: 'warn', icon: Contrast },
  LOW: { tone: 'bad', icon: CircleAlert },
}

export function ConfidenceBadge({ confidence }: { confidence: Confidence }): ReactNode {
  return <Badge {...CONFIDENCE_LOOK[confidence]}>{CONFIDENCE_NAMES[confidence]}</Badge>
}
