import { CircleDashed, Clock, LoaderCircle, OctagonX, ShieldCheck, SkipForward, type LucideIcon } from 'lucide-react'
import type { Tone } from '@/components/ui/badge'
import { CONFIDENCE_LOOK } from '@/components/ui/confidence-badge'
import type { Standing } from '@/lib/engine/gates/standing'

/** Each standing has a shape of its own, so that colour never carries the meaning alone. */
export const STANDING_LOOK: Record<Standing['kind'], { tone: Tone; icon: LucideIcon }> = {
  ...CONFIDENCE_LOOK,
  due: { tone: 'neutral', icon: CircleDashed },
  running: { tone: 'accent', icon: LoaderCircle },
  blocked: { tone: 'bad', icon: OctagonX },
  'awaiting-approval': { tone: 'warn', icon: Clock },
  skipped: { tone: 'warn', icon: SkipForward },
  overridden: { tone: 'warn', icon: ShieldCheck },
}
