import { Check, History, MessageSquareWarning, type LucideIcon } from 'lucide-react'
import type { Tone } from '@/components/ui/badge'
import type { ShownReview } from './use-reviews'

export function lookOf({ verdict, isOutdated }: ShownReview): { tone: Tone; icon: LucideIcon } {
  if (isOutdated) return { tone: 'neutral', icon: History }
  return verdict === 'approved' ? { tone: 'good', icon: Check } : { tone: 'warn', icon: MessageSquareWarning }
}
