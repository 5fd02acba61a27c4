import type { ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { countOf, formatCount } from '@/lib/text/wording'
import { Bars, Chart, FigureTable, Headline, Legend, NothingYet } from './chart-parts'

type Figures = ReadOutput<'charts'>

function sumOf<Name extends string>(rows: Record<Name, number>[], name: Name): number {
  return rows.reduce((sum, row) => sum + row[name], 0)
}

/** Never 100% while one is missing, nor 0% while there is one. */
function percent(part: number, whole: number): string {
  const rounded = Math.round((100 * part) / whole)
  return `${part > 0 && part < whole ? Math.min(99, Math.max(1, rounded)) : rounded}%`
}

function noteOn({ plans, selfApproved, rejected, skipped }: Figures['overrides'][number]): string {
  return [
    `${countOf(plans, 'plan')} worked on`,
    selfApproved > 0 && `${countOf(selfApproved, 'override')} self-approved`,
    rejected > 0 && `${countOf(rejected, 'request')} rejected`,
    skipped > 0 && `${countOf(skipped, 'check')} skipped`,
  ]
    .filter(Boolean)
    .join(' · ')
}

export function OverrideChart({ rows }: { rows: Figures['overrides'] }): ReactNode {
  const total = sumOf(rows, 'overrides')
  const most = Math.max(1, ...rows.map(({ overrides }) => overrides))
  return (
    <Chart
      title="Overrides by repository"
      counted="An override lets a plan go on although a check that must pass has not. Each approved request counts once, even if a later edit ended it. Skipping a check that need not pass is not an override, and is noted under the bar."
    >
      {rows.length === 0 ? (
        <NothingYet>No plan was worked on in this period.</NothingYet>
      ) : (
        <>
          <Headline figure={formatCount(total)}>
            {total === 1 ? 'override' : 'overrides'} across {countOf(sumOf(rows, 'plans'), 'plan')}
          </Headline>
          <Bars
            bars={rows.map((row) => ({
              ...row,
              parts: [{ share: row.overrides / most, fill: 'solid' }],
              figure: formatCount(row.overrides),
              note: noteOn(row),
            }))}
          />
          <FigureTable
            caption="Overrides in each repository"
            headings={[
              'Repository',
              'Overrides',
              'Self-approved',
              'Requests rejected',
              'Checks skipped',
              'Plans worked on',
            ]}
            rows={rows.map((row) => [row.name, row.overrides, row.selfApproved, row.rejected, row.skipped, row.plans])}
          />
        </>
      )}
    </Chart>
  )
}

const [INSIDE, ACCEPTED, OUTSIDE] = ['Inside the plan', 'Outside, then accepted into it', 'Outside the plan']

export function MergedChart({ rows }: { rows: Figures['merged'] }): ReactNode {
  const totalled = rows.map((row) => ({ ...row, total: row.inside + row.accepted + row.outside }))
  const total = sumOf(totalled, 'total')
  return (
    <Chart
      title="Merged work that stayed inside its plan"
      counted="Counts the commits that belong to a task and were merged while their plan was open. One is inside if the Design, as it now stands, lists every file that it changes, and none of them was accepted into the plan afterwards. Commits that belong to no task are not counted."
    >
      {total === 0 ? (
        <NothingYet>No commit that belongs to a task was merged in this period.</NothingYet>
      ) : (
        <>
          <Headline figure={percent(sumOf(rows, 'inside'), total)}>
            of {countOf(total, 'merged commit')} changed only planned files
          </Headline>
          <Bars
            bars={totalled.map(({ id, name, inside, accepted, outside, total: whole }) => ({
              id,
              name,
              parts: [
                { share: inside / whole, fill: 'solid' },
                { share: accepted / whole, fill: 'striped' },
                { share: outside / whole, fill: 'hollow' },
              ],
              figure: percent(inside, whole),
              note: `${formatCount(inside)} inside · ${formatCount(accepted)} accepted later · ${formatCount(outside)} outside`,
            }))}
          />
          <Legend
            entries={[
              ['solid', INSIDE],
              ['striped', ACCEPTED],
              ['hollow', OUTSIDE],
            ]}
          />
          <FigureTable
            caption="Merged commits in each repository"
            headings={['Repository', INSIDE, ACCEPTED, OUTSIDE]}
            rows={rows.map(({ name, inside, accepted, outside }) => [name, inside, accepted, outside])}
          />
        </>
      )}
    </Chart>
  )
}
