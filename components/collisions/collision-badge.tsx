import { GitCompareArrows } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'

export function CollisionBadge({
  collision,
}: {
  collision: { key: string; path: string; bothChange: boolean } | null
}): ReactNode {
  if (!collision) return null
  const { bothChange } = collision

  const detail = `with ${collision.key} on ${collision.path}${bothChange ? ', which both change' : ''}`
  return (
    <Badge
      tone={bothChange ? 'warn' : 'neutral'}
      icon={GitCompareArrows}
      title={`Overlaps ${detail}`}
      className="relative"
    >
      Overlaps
      <span className="sr-only"> {detail}</span>
    </Badge>
  )
}
