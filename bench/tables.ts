import type { Level } from '@/lib/repo/rank/verdict'
import { grouped } from './random'
import { type Form, isOwn } from './sample'
import type { Outcome } from './score-samples'

export function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((title, column) =>
    Math.max(3, title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  )
  const line = (cells: readonly string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n')
}

export const percent = <Item>(items: readonly Item[], test: (item: Item) => boolean): string =>
  items.length === 0 ? '' : ((100 * items.filter(test).length) / items.length).toFixed(1)

const isWithin =
  (count: number) =>
  (place: number): boolean =>
    place >= 0 && place < count

function accuracyRow(name: string, system: string, places: readonly (readonly number[])[]): string[] {
  const all = [1, 5, 10].map((count) => percent(places, (gold) => gold.every(isWithin(count))))
  return [name, String(places.length), system, ...all, percent(places, (gold) => gold.some(isWithin(5)))]
}

/** Acc@k is the share of cases with all gold files among the first k; hit@k, with any. */
export function rankingTable(outcomes: readonly Outcome[], groupOf: (outcome: Outcome) => string): string {
  const own = outcomes.filter(({ sample }) => sample.form === 'whole' && isOwn(sample))
  const rows = [...grouped(own, groupOf)]
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([name, group]) => [
      accuracyRow(
        name,
        'plain BM25',
        group.map(({ sample }) => sample.bm25Gold),
      ),
      accuracyRow(
        name,
        'Groundplan',
        group.map(({ places }) => places),
      ),
    ])
  return markdownTable(['Cases', 'Count', 'System', 'Acc@1', 'Acc@5', 'Acc@10', 'hit@5'], rows)
}

function confidenceRow(name: string, outcomes: readonly Outcome[], levelOf: (outcome: Outcome) => Level): string[] {
  const own = outcomes.filter(({ sample }) => isOwn(sample))
  const unrelated = outcomes.filter(({ sample }) => !isOwn(sample))
  const is =
    (level: Level) =>
    (outcome: Outcome): boolean =>
      levelOf(outcome) === level
  return [
    name,
    percent(own, is('HIGH')),
    percent(own.filter(is('HIGH')), ({ places }) => places.some(isWithin(5))),
    percent(own, is('LOW')),
    percent(unrelated, is('HIGH')),
    percent(unrelated, is('LOW')),
  ]
}

export function confidenceTable(outcomes: readonly Outcome[]): string {
  const inForm = (form: Form): Outcome[] => outcomes.filter(({ sample }) => sample.form === form)
  const byFiles = ({ level }: Outcome): Level => level
  const sets = [...grouped(inForm('whole'), ({ sample }) => sample.set)].sort(([a], [b]) => a.localeCompare(b))
  return markdownTable(
    ['Cases', 'Own: HIGH', 'hit@5 when HIGH', 'Own: LOW', 'Unrelated: HIGH', 'Unrelated: LOW'],
    [
      ...sets.map(([name, group]) => confidenceRow(name, group, byFiles)),
      confidenceRow('all', inForm('whole'), byFiles),
      confidenceRow('all, files and history', inForm('whole'), ({ combinedLevel }) => combinedLevel),
      confidenceRow('all, host from any set', inForm('mixed'), byFiles),
      confidenceRow('first line only', inForm('short'), byFiles),
      confidenceRow('first line, tiny repository', inForm('tiny'), byFiles),
    ],
  )
}
