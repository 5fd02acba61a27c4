import { clsx } from 'clsx'
import { useId, type ReactNode } from 'react'

/** A chart with its title, and the sentence that says how it is counted. */
export function Chart({
  title,
  counted,
  children,
}: {
  title: string
  counted: string
  children: ReactNode
}): ReactNode {
  const id = useId()
  return (
    <section aria-labelledby={id} className="relative space-y-4 rounded-xl border p-4 sm:p-5">
      <h2 id={id} className="font-semibold">
        {title}
      </h2>
      {children}
      <p className="border-t pt-3 text-xs text-muted">{counted}</p>
    </section>
  )
}

export function Headline({ figure, children }: { figure: string; children: ReactNode }): ReactNode {
  return (
    <p className="text-muted">
      <span className="mr-1 text-xl font-semibold text-ink">{figure}</span> {children}
    </p>
  )
}

export function NothingYet({ children }: { children: ReactNode }): ReactNode {
  return <p className="rounded-lg bg-sunken px-4 py-6 text-center text-muted">{children}</p>
}

/** Solid, striped and hollow, so that they differ without their colours. */
const FILLS = {
  solid: 'bg-accent',
  striped: 'border border-accent bg-[repeating-linear-gradient(135deg,var(--color-accent)_0_2px,transparent_2px_5px)]',
  hollow: 'border border-warn bg-warn-soft',
}
type Fill = keyof typeof FILLS

export interface Bar {
  id: string
  name: string
  /** `share` is of the full width. */
  parts: { share: number; fill: Fill }[]
  figure: string
  note?: string
}

/** Only for the eye: a `FigureTable` says the same to a screen reader. */
export function Bars({ bars }: { bars: Bar[] }): ReactNode {
  return (
    <div
      aria-hidden
      className="grid grid-cols-[6.5rem_minmax(0,1fr)_auto] items-center gap-x-3 gap-y-2 sm:grid-cols-[9rem_minmax(0,1fr)_auto]"
    >
      {bars.map(({ id, name, parts, figure, note }) => (
        <div key={id} className="col-span-3 grid grid-cols-subgrid items-center">
          <span title={name} className="truncate">
            {name}
          </span>
          <span className="flex h-3.5 gap-px rounded-xs bg-hover">
            {parts.map(
              ({ share, fill }) =>
                share > 0 && (
                  <span
                    key={fill}
                    className={clsx('min-w-1 rounded-xs', FILLS[fill])}
                    style={{ width: `${share * 100}%` }}
                  />
                ),
            )}
          </span>
          <span className="min-w-6 text-right font-medium tabular-nums">{figure}</span>
          {note && <span className="col-span-3 text-xs text-muted sm:col-span-2 sm:col-start-2">{note}</span>}
        </div>
      ))}
    </div>
  )
}

export function Legend({ entries }: { entries: [Fill, string][] }): ReactNode {
  return (
    <div aria-hidden className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted">
      {entries.map(([fill, name]) => (
        <span key={fill} className="flex items-center gap-1.5">
          <span className={clsx('size-3 rounded-xs', FILLS[fill])} />
          {name}
        </span>
      ))}
    </div>
  )
}

export function FigureTable({
  caption,
  headings,
  rows,
}: {
  caption: string
  headings: string[]
  rows: [name: string, ...figures: number[]][]
}): ReactNode {
  return (
    // A table cannot be made smaller than its cells, so it is the wrapper that is hidden.
    <div className="sr-only">
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...figures], row) => (
            <tr key={row}>
              <th scope="row">{name}</th>
              {figures.map((figure, column) => (
                <td key={column}>{figure}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
