import { clsx } from 'clsx'
import { ChevronRight } from 'lucide-react'
import { Link } from '@/components/ui/link'
import { Fragment, useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { Time } from '@/components/ui/time'
import { paths } from '@/lib/client/paths'

type Entry = ReadOutput<'audit'>['entries'][number]

function inWords(key: string): string {
  return key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
}

function shown(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No'
  if (value === null || value === '') return 'None'
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2)
}

function Details({ entry }: { entry: Entry }): ReactNode {
  // Postgres keeps keys shortest first, which would put a change's result before its start.
  const isResult = (key: string): number => Number(key === 'to' || key === 'after')
  const details = Object.entries(entry.details).sort(([a], [b]) => isResult(a) - isResult(b))
  const facts = [['event', entry.type], ['time', entry.at], ...details] as const
  return (
    <dl className="mx-4 mb-3 grid grid-cols-[fit-content(35%)_1fr] gap-x-4 gap-y-1 rounded-lg border bg-sunken p-3 text-xs md:ml-9">
      {facts.map(([key, value], index) => (
        <Fragment key={index}>
          <dt className="wrap-anywhere text-muted first-letter:uppercase">{inWords(key)}</dt>
          <dd className={clsx('wrap-anywhere whitespace-pre-wrap', value instanceof Object && 'font-mono')}>
            {shown(value)}
          </dd>
        </Fragment>
      ))}
    </dl>
  )
}

export function AuditRow({ workspace, entry }: { workspace: string; entry: Entry }): ReactNode {
  const [open, setOpen] = useState(false)
  const { planKey, planTitle } = entry
  return (
    <li className="border-b">
      <div className="relative flex flex-wrap items-baseline gap-x-4 px-4 py-2 hover:bg-sunken md:flex-nowrap">
        <button
          type="button"
          data-arrows="entry"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="relative w-full min-w-0 pl-5 text-left wrap-anywhere md:flex-1"
        >
          <ChevronRight
            aria-hidden
            className={clsx('absolute top-[3px] left-0 size-3.5 text-muted', open && 'rotate-90')}
          />
          <span className={clsx(!open && 'line-clamp-2')}>
            <span className="font-medium">{entry.actorName}</span> {entry.summary}
          </span>
        </button>
        {planKey && (
          <p className="min-w-0 truncate text-xs text-muted max-md:order-last max-md:flex-1 md:w-56 md:shrink-0">
            {planTitle === null ? (
              `${planKey} (deleted)`
            ) : (
              <Link
                href={paths.plan(workspace, planKey)}
                title={`${planKey} ${planTitle}`}
                className="underline-offset-2 hover:text-ink hover:underline"
              >
                {planTitle || planKey}
              </Link>
            )}
          </p>
        )}
        <Time
          at={entry.at}
          exact
          className="shrink-0 text-xs text-muted tabular-nums max-md:pl-5 md:min-w-36 md:text-right whitespace-nowrap"
        />
      </div>
      {open && <Details entry={entry} />}
    </li>
  )
}
