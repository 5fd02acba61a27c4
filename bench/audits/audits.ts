import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { Option, type Command } from 'commander'
import { z } from 'zod'
import { MOST_FILE_BYTES, type ImportedPlan } from '@/lib/engine/import/imported-plan'
import { Refused } from '@/lib/engine/refusal'
import { planFileText } from '@/lib/formats/plan-file-text'
import { auditPlan } from '@/lib/grounding/audit/audit-plan'
import { blobName } from '@/lib/repo/git/list-tree'
import { readBlob } from '@/lib/repo/git/read-blobs'
import { findRepository } from '../cases'
import { print, report, reposOption } from '../command-line'
import { markdownTable } from '../tables'
import { MISTAKES, planted } from './plant'

const SETS = ['tuned', 'aside', 'fresh', 'more'] as const

const labelledPlan = z.object({
  set: z.enum(SETS),
  repo: z.string(),
  commit: z.string(),
  path: z.string(),
  tasks: z.number().optional(),
  /** Files that are there, and that an open task is to change. */
  changes: z.array(z.string()).default([]),
  /** Paths that the commit lacks, and that an open task takes to be there. */
  wrong: z.array(z.string()).default([]),
})

/** Adds a case to a row of the table, and says whether it holds. */
type Count = (row: string, holds: boolean) => boolean

async function measure(labelled: z.infer<typeof labelledPlan>, repos: string | undefined, count: Count): Promise<void> {
  const { repo, commit, path, tasks, changes, wrong } = labelled
  const gitDir = findRepository(repo, repos)
  const bytes = await readBlob(gitDir, await blobName(gitDir, commit, path), { maxBytes: MOST_FILE_BYTES })
  if (!bytes) throw new Error(`${repo} has no ${path} at ${commit}.`)
  const text = planFileText(bytes)
  const tell = (what: string): void => report(`${repo} ${path}: ${what}`)
  const audit = (given: string): Promise<ImportedPlan | null> =>
    auditPlan({ text: given, repository: { gitDir, commit, path } }).catch((error: unknown) => {
      if (error instanceof Refused) return null
      throw error
    })

  const plan = await audit(text)
  if (count('Plans refused', plan === null)) tell('refused')
  if (tasks !== undefined && !count('Plans counted right', plan?.tasks.length === tasks))
    tell(`${plan?.tasks.length ?? 0} tasks, not ${tasks}`)
  const errors = plan?.findings.filter(({ severity }) => severity === 'error') ?? []
  for (const error of errors) {
    if (count('Errors that are false', !wrong.includes(error.path ?? ''))) tell(`line ${error.line}: ${error.message}`)
  }
  for (const real of changes) {
    for (const [name, mistake] of Object.entries(MISTAKES)) {
      const made = mistake(real)
      const findings = (await audit(planted(text, real, made)))?.findings ?? []
      const own = findings.filter((each) => `/${made}`.endsWith(`/${each.path}`) || each.path?.endsWith(`/${made}`))
      const isError = own.some(({ severity }) => severity === 'error')
      count('Planted paths that are reported', own.length > 0)
      if (!count('Planted paths that are errors', isError))
        tell(`${made} is ${own.length > 0 ? 'a warning' : 'missed'}`)
      count(`… with ${name}`, isError)
    }
  }
}

export function registerAuditsBench(program: Command): void {
  program
    .command('audits')
    .description('audit real plans at the commits that added them, as they are and with wrong paths planted')
    .addOption(reposOption())
    .addOption(new Option('--set <name>', 'which of the plans').choices(SETS).makeOptionMandatory())
    .action(async ({ repos, set }: { repos?: string; set: string }) => {
      const lines = (await readFile(join(import.meta.dirname, 'plans.jsonl'), 'utf8')).trim().split('\n')
      const rows = new Map<string, boolean[]>()
      const count: Count = (row, holds) => {
        rows.set(row, [...(rows.get(row) ?? []), holds])
        return holds
      }
      for (const plan of lines.map((line) => labelledPlan.parse(JSON.parse(line)))) {
        if (plan.set === set) await measure(plan, repos, count)
      }
      const cells = [...rows].map(([row, all]) => [row, `${all.filter(Boolean).length} of ${all.length}`])
      print(markdownTable(['Measure', set], cells))
    })
}
