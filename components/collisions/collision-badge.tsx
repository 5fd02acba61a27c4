import { GitCompareArrows } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'

export function CollisionBadge({ collision }: { collision: { key: string; path: string } | null }): ReactNode {
  if (!collision) return null
  const detail = `with ${collision.key} on ${collision.path}`
  return (
    <Badge tone="warn" icon={GitCompareArrows} title={`Collides ${detail}`} className="relative">
      collides<span className="sr-only"> {detail}</span>
    </Badge>
  )
}
