import type { ReactNode } from 'react'
import { SourceLink } from '@/components/plan/editors/source-link'
import type { Citation } from '@/lib/engine/artifacts/citation'

export function Sources({ citations }: { citations: Citation[] }): ReactNode {
  return (
    <span className="flex flex-wrap gap-x-3 leading-6 empty:hidden">
      {citations.map(({ path, commit, startLine, endLine }) => (
        <SourceLink key={`${path}:${startLine}`} path={path} commit={commit} lines={[startLine, endLine]} />
      ))}
    </span>
  )
}
