import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { findRepository } from '@/bench/cases'
import { requestOf } from '@/bench/mine'
import { RISK_LEVELS, type RiskLevel } from '@/lib/engine/artifacts/research'
import { groupOf, isSideCode } from '@/lib/repo/files/classify'
import { languageOf } from '@/lib/repo/files/language'
import { readCommits } from '@/lib/repo/git/read-commits'
import { resolveCommit } from '@/lib/repo/git/resolve-commit'

const referenceSchema = z.object({ repo: z.string(), commit: z.string(), risk: z.enum(RISK_LEVELS).optional() })

/** A commit, and the risk that someone who read it gave it. */
export type Reference = z.infer<typeof referenceSchema>

/** What a commit really did. */
export interface PastChange {
  name: string
  repo: string
  gitDir: string
  before: string
  request: string
  /** Every path that it touched. */
  touched: string[]
  sources: string[]
  tests: string[]
  risk: RiskLevel | undefined
}

/** `repository@commit`, or a JSON Lines file of references. */
export async function readReferences(argument: string): Promise<Reference[]> {
  if (!argument.endsWith('.jsonl')) {
    const [, repo, commit] = /^(.+)@(.+)$/.exec(argument) ?? []
    if (repo && commit) return [{ repo, commit }]
    throw new Error(`${argument} is neither repository@commit nor a .jsonl file of cases.`)
  }
  return (await readFile(argument, 'utf8')).split('\n').flatMap((line, index) => {
    try {
      return line.trim() === '' ? [] : referenceSchema.parse(JSON.parse(line))
    } catch {
      throw new Error(
        `Line ${index + 1} of ${argument} is not a case. Each needs "repo" and "commit"; "risk" is one of ${RISK_LEVELS.join(', ')}.`,
      )
    }
  })
}

export async function readChange({ repo, commit, risk }: Reference, repos?: string): Promise<PastChange> {
  const gitDir = findRepository(repo, repos)
  const id = await resolveCommit(gitDir, commit)
  const [record] = await readCommits(gitDir, [id])
  if (!record?.changes.length) throw new Error(`${repo}@${commit} is a merge or changes no file. Name another commit.`)
  const touched = record.changes.map(({ path, from }) => from ?? path)
  const inGroup = (group: string): string[] => touched.filter((path) => groupOf(path, languageOf(path)) === group)
  return {
    name: `${repo}@${id.slice(0, 8)}`,
    repo,
    gitDir,
    before: await resolveCommit(gitDir, `${id}^`),
    request: requestOf(record.message),
    touched,
    sources: inGroup('source').filter((path) => !isSideCode(path)),
    tests: inGroup('test'),
    risk,
  }
}
