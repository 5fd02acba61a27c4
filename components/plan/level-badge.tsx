import type { ReactNode } from 'react'
import { Badge, type Tone } from '@/components/ui/badge'
import type { RiskLevel } from '@/lib/engine/artifacts/research'
import type { ComplexityLevel } from '@/lib/engine/assessment/complexity'

type Level = RiskLevel | ComplexityLevel

const TONES: Record<Level, Tone> = {
  TRIVIAL: 'neutral',
  LOW: 'neutral',
  MEDIUM: 'neutral',
  HIGH: 'warn',
  VERY_HIGH: 'bad',
  CRITICAL: 'bad',
}

export function levelName(level: Level): string {
  return level.charAt(0) + level.slice(1).toLowerCase().replace('_', ' ')
}

/** Reads "High risk" or "Low complexity", so that it cannot be taken for a confidence. */
export function LevelBadge({ level, of }: { level: Level; of: 'risk' | 'complexity' }): ReactNode {
  return (
    <Badge tone={TONES[level]}>
      {levelName(level)} {of}
    </Badge>
  )
}
