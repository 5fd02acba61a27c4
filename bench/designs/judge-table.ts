import { chanceOfFit, chancesBy, fitOf, type FitModel, likeliestOmissions, standingsOf } from '@/lib/repo/fit/fit-model'
import type { Fit } from '@/lib/repo/snapshot'
import { grouped } from '../random'
import { markdownTable, percent } from '../tables'
import type { DesignKind, FitSample } from './fit-samples'

export interface Judged {
  sample: FitSample
  fit: Fit
  planned: { isReal: boolean; isFlagged: boolean }[]
  /** Whether each omission is the missing file: of the first three, or for configuration and docs, of any. */
  omissions: boolean[]
}

export function judgeSample(model: FitModel, sample: FitSample): Judged {
  const { observation, planned, candidates } = sample
  const chances = chancesBy(model.file, observation.planned)
  const standings = standingsOf(model, observation, chances)
  const groups = candidates.map(({ group }) => group)
  const omissions = likeliestOmissions(model, observation, groups).slice(
    0,
    sample.kind === 'complete-short' ? undefined : 3,
  )
  return {
    sample,
    fit: fitOf(chanceOfFit(model, observation, chances), observation),
    planned: planned.map(({ isReal }, row) => ({ isReal, isFlagged: standings[row] === 'stray' })),
    omissions: omissions.map(({ row }) => {
      const { isReal = false, group } = candidates[row] ?? {}
      return isReal && (group === 'source' || sample.kind === 'complete-short')
    }),
  }
}

function measuresOf(all: readonly Judged[]): [string, string][] {
  const titled = new Set(all.filter(({ sample }) => sample.isTitle).map(({ sample }) => sample.id))
  const of = (kind: DesignKind): Judged[] => all.filter(({ sample }) => sample.kind === kind && !sample.isTitle)
  // A request of one line is its own title.
  const byTitle = all.filter(({ sample }) => sample.kind === 'real' && sample.isTitle === titled.has(sample.id))
  const rate = (judged: Judged[], wanted: Fit): string => percent(judged, ({ fit }) => fit === wanted)
  const lowAndHigh = (kind: DesignKind): string => `${rate(of(kind), 'poor')} / ${rate(of(kind), 'good')}`
  const flagged = (wanted: boolean): string =>
    percent(
      of('one-extra').flatMap(({ planned }) => planned.filter(({ isReal }) => isReal === wanted)),
      ({ isFlagged }) => isFlagged,
    )
  const found = (kind: DesignKind): string => percent(of(kind), ({ omissions }) => omissions.includes(true))
  return [
    ['real: LOW / HIGH', lowAndHigh('real')],
    ['elsewhere: LOW / HIGH', lowAndHigh('elsewhere')],
    ['next-door: LOW / HIGH', lowAndHigh('next-door')],
    ['real, title only: LOW', rate(byTitle, 'poor')],
    ['real, with new files, configuration and docs: LOW / HIGH', lowAndHigh('complete')],
    ['stray file flagged / real files flagged', `${flagged(false)} / ${flagged(true)}`],
    ['missing file in the first three omissions', found('one-short')],
    ['missing configuration or docs found, before habits', found('complete-short')],
  ]
}

/** A row for each measure, and a column for each group of cases. */
export function judgeTable(judged: readonly Judged[], groupOf: (judged: Judged) => string): string {
  const groups = [...grouped(judged, groupOf)]
  const columns = groups.map(([, group]) => measuresOf(group))
  const rows = (columns[0] ?? []).map(([name], row) => [name, ...columns.map((column) => column[row]?.[1] ?? '')])
  return markdownTable(['Measure, %', ...groups.map(([name]) => name)], rows)
}
