import { FileText } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Badge } from '@/components/ui/badge'
import { Input } from '@/components/ui/field'
import { Link } from '@/components/ui/link'
import { Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import { paths } from '@/lib/client/paths'
import { useRead } from '@/lib/client/use-read'
import { countOf } from '@/lib/text/wording'
import { formatName } from '@/lib/formats/import/formats'

const SHOWN = 20

export function FoundPlans({
  repositoryId,
  targetBranch,
  onChoose,
}: {
  repositoryId: string
  targetBranch?: string
  onChoose: (path: string) => void
}): ReactNode {
  const { slug: workspace } = useWorkspace()
  const { data: found, error } = useRead('foundPlans', { repositoryId, targetBranch })
  const [filter, setFilter] = useState('')
  const fitting = found?.filter(({ path }) => path.toLowerCase().includes(filter.trim().toLowerCase())) ?? []
  const search = found && found.length > SHOWN && (
    <Input
      type="search"
      aria-label="Filter by path"
      placeholder="Filter by path"
      value={filter}
      onChange={({ target }) => setFilter(target.value)}
    />
  )
  return (
    <Section
      title="Found in the repository"
      hint={found?.length ? countOf(found.length, 'plan') : undefined}
      actions={search}
    >
      {!found &&
        (error ? <Notice tone="bad">{error.message}</Notice> : <Skeleton label="Looking for plans" rows={3} />)}
      {found && fitting.length === 0 && (
        <p className="text-muted">
          {found.length > 0
            ? 'No plan has that in its path.'
            : 'No plan lies where these tools keep them, such as specs/, .kiro/ or docs/plans/.'}
        </p>
      )}
      <ul className="divide-y overflow-hidden rounded-lg border empty:hidden">
        {fitting.slice(0, SHOWN).map(({ path, format, planKey }) => (
          <li key={path} className="flex items-center hover:bg-hover">
            <button
              type="button"
              className="flex min-w-0 flex-1 items-center gap-2.5 px-3 py-2 text-left -outline-offset-2"
              onClick={() => onChoose(path)}
            >
              <FileText aria-hidden className="size-4 shrink-0 text-muted" />
              <span className="flex-1 font-mono text-xs wrap-anywhere">{path}</span>
              {format && <Badge>{formatName(format)}</Badge>}
            </button>
            {planKey && (
              <Link href={paths.plan(workspace, planKey)} className="pr-3 text-xs text-accent hover:underline">
                On the board
              </Link>
            )}
          </li>
        ))}
      </ul>
      {fitting.length > SHOWN && (
        <p className="text-xs text-muted">Filter to reach the other {fitting.length - SHOWN}.</p>
      )}
    </Section>
  )
}
