import type { Unit } from '@/lib/engine/artifacts/design'
import { LIMITS } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { unitProblems } from '@/lib/engine/tasks/unit-problems'
import { depthOf, MOST_DEPTH, type Line } from '@/lib/formats/markdown/parse'
import { formatCount } from '@/lib/text/wording'
import { readUnits } from './read-units'

/** Up to here the parser itself answers at once. */
const QUICK_LINES = 5_000

export function checkUnitCount({ length }: Unit[]): void {
  if (length <= LIMITS.units) return
  refuse(
    'too_large',
    `A plan can have at most ${LIMITS.units} units, and this one has ${formatCount(length)}. Divide it into several plans.`,
  )
}

/** The lines of the units' section as they look without a parser, which is close enough to count by. */
function roughUnitLines(lines: string[]): Line[] {
  const rough: Line[] = []
  let isInSection = false
  let closer: string | undefined
  for (const [index, line] of lines.entries()) {
    const text = line.trim()
    const opener = /^(?:```|~~~|<!--(?!.*-->))/.exec(text)?.[0]
    if (closer !== undefined) closer = text.includes(closer) ? undefined : closer
    else if (opener) closer = opener === '<!--' ? '-->' : opener
    else if (line.startsWith('## ')) isInSection = /^## +implementation units/i.test(line)
    else if (isInSection && text !== '') {
      const mark = /^(?:#+|[-+*]|\d+[.)])\s+/.exec(text)?.[0] ?? ''
      const kind = mark === '' ? 'more' : mark.startsWith('#') ? 'heading' : 'item'
      const column = kind === 'heading' ? -1 : line.search(/\S/) + Number(kind === 'item')
      rough.push({ number: index + 1, text: text.slice(mark.length), column, kind })
    }
  }
  return rough
}

/** Refuses what is past a limit before the parser spends time on it. */
export function checkLimitsEarly(body: string): void {
  const lines = body.split('\n')
  const deep = lines.findIndex((line) => depthOf(line) > MOST_DEPTH)
  if (deep !== -1) refuse('too_large', `Line ${deep + 1} is nested more than ${MOST_DEPTH} deep. Flatten it.`)
  if (lines.length <= QUICK_LINES) return
  const units = readUnits(roughUnitLines(lines), { problems: [], warnings: [] })
  checkUnitCount(units)
  const tooMany = unitProblems(units).find(({ code }) => code === 'too-many-tasks')
  if (tooMany) refuse('too_large', tooMany.message)
}
