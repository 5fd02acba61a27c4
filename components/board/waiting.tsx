import { Hourglass } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Elapsed } from '@/components/ui/time'
import { paths } from '@/lib/client/paths'

type Waiting = ReadOutput<'board'>['waiting']
type Wait = Waiting['plans'][number]['wait']

const SHOWN_AT_FIRST = 3
const NAMED = 2

/** "you", "Ana or Ben", "Ana, Ben or 3 others". */
function whom({ on }: Wait, myId: string): string {
  const names = [
    ...(on.some(({ id }) => id === myId) ? ['you'] : []),
    ...on.flatMap(({ id, name }) => (id === myId ? [] : name)),
  ]
  const shown = names.length > NAMED + 1 ? [...names.slice(0, NAMED), `${names.length - NAMED} others`] : names
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(shown)
}

/** "With Ana for 3 days". */
export function WaitLength({ wait }: { wait: Wait }): ReactNode {
  const { me } = useWorkspace()
  return (
    <span title={wait.on.map(({ name }) => name).join(', ')}>
      {wait.on.length > 0 ? `With ${whom(wait, me.id)}` : 'With nobody'} for <Elapsed since={wait.since} />
    </span>
  )
}

/** Of the plans that the filters let through. */
export function LongestWaits({ waiting: { plans, total } }: { waiting: Waiting }): ReactNode {
  const { slug } = useWorkspace()
  const [isWhole, setWhole] = useState(false)
  if (total === 0) return null
  return (
    <section aria-label="Waiting longest" className="shrink-0 border-b px-2 py-1.5 text-xs">
      <div className="flex h-7 items-center gap-1.5 px-2">
        <Hourglass aria-hidden className="size-3.5 text-muted" />
        <h2 className="mr-auto font-medium">
          Waiting longest <span className="ml-1 font-normal text-muted">{total}</span>
        </h2>
        {total > SHOWN_AT_FIRST && (
          <Button size="sm" variant="ghost" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
            {isWhole ? 'Show fewer' : total > plans.length ? `Show the first ${plans.length}` : 'Show all'}
          </Button>
        )}
      </div>
      <div className="grid lg:grid-cols-3">
        {plans.slice(0, isWhole ? undefined : SHOWN_AT_FIRST).map(({ key, title, wait }) => (
          <Link key={key} href={paths.plan(slug, key)} className="min-w-0 rounded-md px-2 py-1 hover:bg-hover">
            <p className="truncate font-medium">{title}</p>
            <p className="wrap-anywhere text-muted">
              {wait.text} · <WaitLength wait={wait} />
            </p>
          </Link>
        ))}
      </div>
    </section>
  )
}
