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
  const verb = bothChange ? 'Collides' : 'Overlaps'
  const detail = `with ${collision.key} on ${collision.path}`
  return (
    <Badge
      tone={bothChange ? 'warn' : 'neutral'}
      icon={GitCompareArrows}
      title={`${verb} ${detail}`}
      className="relative"
    >
      {verb}
      <span className="sr-only"> {detail}</span>
    </Badge>
  )
}
