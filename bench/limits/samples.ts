import type { Design } from '@/lib/engine/artifacts/design'
import { makeDesign, makeUnit } from '@/lib/engine/testing/make-plan'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import { runGit } from '@/lib/repo/git/run-git'

export const times = <Item>(count: number, make: (number: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index + 1))

/** Exactly this many characters, each of one byte in JSON too. */
export const prose = (length: number): string => `${''.padEnd(length - 1, `${EXPORT_PROBLEM}. `)}.`

/** A Design with `tasks` criteria, spread over its units. */
export function designOf(units: number, tasks = units, criterionLength = 40): Design {
  return makeDesign(
    times(units, (number) => {
      const count = Math.floor(tasks / units) + Number(number <= tasks % units)
      const criteria = times(count, (at) => ({
        id: `c${number}-${at}`,
        text: `Case ${number}-${at} ${prose(criterionLength)}`,
      }))
      return makeUnit(number, { criteria })
    }),
  )
}

/** A Design that lacks less than one text's length to be full. */
export const NEARLY_FULL = designOf(100, 460, 900)

/** The approach that brings that Design to this many bytes. */
export function approachFor(bytes: number): string {
  return prose(bytes - Buffer.byteLength(JSON.stringify({ ...NEARLY_FULL, approach: '' })))
}

export function planFile(units: number, tasks = units): string {
  const lines = designOf(units, tasks, 2).units.flatMap(({ number, criteria }) => [
    `- U${number}. **Step ${number}**`,
    '  - **Files:**',
    `    - Create: \`src/step${number}.ts\``,
    '  - **Acceptance Criteria:**',
    ...criteria.map(({ text }) => `    - ${text}`),
  ])
  const frontmatter = '---\nplan-id: 2027-01-04-001\ntitle: Export\ntier: fast\ncomplexity: LOW\nrisk: Low\n---'
  return `${frontmatter}\n\n# Export\n\n## Implementation Units\n\n${lines.join('\n')}\n`
}

export const checklist = (tasks: number): string => times(tasks, (number) => `- [ ] Step ${number}\n`).join('')

export const fileOfBytes = (bytes: number): string => `${checklist(3)}\n`.padEnd(bytes, `${prose(400)}\n\n`)

export const nested = (depth: number): string =>
  times(depth, (level) => `${'  '.repeat(level - 1)}- [ ] Step ${level}\n`).join('')

const FILES_A_FOLDER = 1_000

function sourceFile(number: number): string {
  const text = `import { step${number - 1} } from './step${number - 1}'

/** Queues invoice export ${number} for a retry. */
export function step${number}(invoice: string): string {
  return step${number - 1}(invoice.trim())
}
`
  return `M 100644 inline src/part${Math.ceil(number / FILES_A_FOLDER)}/step${number}.ts\ndata ${text.length}\n${text}\n`
}

/** Makes a bare repository. Up to `distinct`, no two files are alike; the rest are copies of a folder of them. */
export async function makeRepositoryOf(gitDir: string, files: number, distinct: number): Promise<void> {
  const copied = Math.max(0, Math.floor((files - distinct) / FILES_A_FOLDER))
  const stdin = [
    'commit refs/heads/main\ncommitter Benchmark <benchmark@example.test> 1700000000 +0000\ndata 9\nAdd files\n',
    ...times(files - copied * FILES_A_FOLDER, sourceFile),
    ...times(copied, (number) => `C src/part1 copies/part${number}\n`),
  ].join('')
  await runGit({ args: ['init', '--quiet', '--bare', '--initial-branch=main'], values: [gitDir] })
  await runGit({ gitDir, args: ['fast-import', '--quiet'], stdin })
}
