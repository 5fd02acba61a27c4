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
  const detail = `with ${collision.key} on ${collision.path}`
  return (
    <Badge
      tone={bothChange ? 'warn' : 'neutral'}
      icon={GitCompareArrows}
      title={`${bothChange ? 'Collides' : 'Overlaps'} ${detail}`}
      className="relative"
    >
      {bothChange ? 'collides' : 'overlaps'}
      <span className="sr-only"> {detail}</span>
    </Badge>
  )
}
